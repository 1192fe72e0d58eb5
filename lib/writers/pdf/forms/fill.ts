/** Gives a form's fields their values. */
import { reasonOf, UserError } from "../../../base/errors.ts";
import { count, listSome, quote } from "../../../base/words.ts";
import { suggest } from "../../../sandbox/similar_names.ts";
import { nameKey, stripAccents } from "../../../text/fold.ts";
import type { Typeface } from "../drawing/typeface.ts";
import type { EditablePdf } from "../editable.ts";
import { isXfaOnly } from "../fields.ts";
import type { Mark } from "../mark.ts";
import { Dictionary, encodeText, type Entries } from "../objects/values.ts";
import { drawTick, drawValues } from "./appearance.ts";
import { type Choice, type Control, listControls, OFF, type Widget } from "./controls.ts";

const CHOICES_NAMED = 30;
const YES = /^(true|yes|on|x|1|si|sim)$/;
const NO = /^(false|no|off|0|nao|)$/;

export interface FieldValue {
  name: string;
  value: string;
}

export interface Filled {
  marks: Mark[];
  /** By a field's name, what it now shows. */
  values: Map<string, string[]>;
}

export function fillFields(pdf: EditablePdf, given: FieldValue[], typeface: Typeface): Filled {
  const controls = requireControls(pdf);
  const filled: Filled = { marks: [], values: new Map() };
  for (const [control, entries] of Map.groupBy(given, ({ name }) => findControl(name, controls))) {
    try {
      setValues(
        control,
        entries.map(({ value }) => value.normalize().replace(/\r\n?/g, "\n")),
        typeface,
      );
      if (!redraw(control, pdf.form, typeface)) {
        throw new UserError("the value does not fit in its box");
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`the field ${quote(control.name)} cannot be filled: ${reasonOf(error)}`);
    }
    filled.values.set(control.name, control.values);
    for (const { page, box } of control.widgets) {
      filled.marks.push({ kind: "field", page: page.number!, box });
    }
  }
  drawMissingLooks(pdf, controls, typeface);
  // Acrobat would show the XFA data's old values in place of the fields'.
  pdf.form?.set({ XFA: undefined });
  return filled;
}

export function requireControls(pdf: EditablePdf): Control[] {
  if (isXfaOnly(pdf.catalog)) {
    throw new UserError("its form is all XFA data, which only Adobe Reader can fill");
  }
  const controls = listControls(pdf);
  if (controls.length === 0) {
    throw new UserError("it has no form fields. Use stamps to write on it");
  }
  return controls;
}

/** A form may ask viewers to draw its fields. They would use a font that lacks some letters. */
export function drawMissingLooks(
  { form }: EditablePdf,
  controls: Control[],
  typeface: Typeface,
): void {
  const areStale = form?.get("NeedAppearances") === true;
  for (const control of controls) {
    if (control.kind === "signature" || control.kind === "button") continue;
    const isBare = control.widgets.some(({ field }) => !field.stored.dictionary("AP")?.has("N"));
    const canWrite = !typeface.findMissing(control.values.join(""));
    if ((areStale || isBare) && canWrite) redraw(control, form, typeface);
  }
  form?.set({ NeedAppearances: undefined });
}

/** By its full name, or by the end of it, or without regard to case, if that leaves only one. */
function findControl(name: string, controls: Control[]): Control {
  const wanted = fold(name);
  const [exact] = controls.filter((one) => one.name === name);
  const alike = controls.filter((one) => `.${fold(one.name)}`.endsWith(`.${wanted}`));
  if (exact || alike.length === 1) return exact ?? alike[0]!;
  const hint = suggest(
    `${name}.`,
    (alike.length > 0 ? alike : controls).map((one) => `${one.name}.`),
  ).replaceAll('."', '"');
  throw new UserError(`it has no field ${quote(name)}. Reading the file lists its fields.${hint}`);
}

function setValues(control: Control, values: string[], typeface: Typeface): void {
  const { kind } = control;
  if (kind === "signature") {
    throw new UserError("it is for a digital signature. Use stamps for a picture of one");
  }
  if (kind === "button") throw new UserError("it is a push button");
  if (control.is("readOnly")) throw new UserError("it is read-only");
  const takesSeveral = kind === "list" && control.is("multiple");
  if (values.length > 1 && !takesSeveral) throw new UserError("it is given more than once");
  const entries = takesSeveral
    ? chooseSeveral(control, values.flatMap((one) => one.split("\n")))
    : chooseOne(control, values[0]!);
  // A value of a widget's own, or one in rich text, would be shown in its place.
  for (const { field } of control.widgets) field.stored.set({ V: undefined });
  for (const { stored } of control.holders) stored.set({ RV: undefined, I: undefined, ...entries });
  if (kind !== "checkbox" && kind !== "radio") typeface.requireLetters(control.values.join(""));
}

function chooseOne(control: Control, value: string): Entries {
  const { kind, choices, maxLength = Infinity } = control;
  if (kind === "checkbox") {
    const isOn = YES.test(fold(value)) || (!NO.test(fold(value)) && value === choices[0]!.shown);
    if (!isOn && !NO.test(fold(value))) {
      throw new UserError(`it takes true or false, not ${quote(value)}`);
    }
    return { V: isOn ? choices[0]!.stored : OFF };
  }
  if (kind === "radio") {
    const isLoneOn = choices.length === 1 && value === "true";
    const isCleared = /^(false|Off|)$/.test(value) && !findChoice(value, choices);
    return { V: isCleared ? OFF : (isLoneOn ? choices[0]! : requireChoice(value, choices)).stored };
  }
  const isFree = kind === "text" || (control.is("editable") && !findChoice(value, choices));
  if (!isFree) return chooseSeveral(control, [value]);
  if ([...value].length > maxLength) {
    throw new UserError(
      `the value does not fit: it takes at most ${count(maxLength, "character")}`,
    );
  }
  if (value.includes("\n") && !control.is("multiline")) {
    throw new UserError("the value does not fit: it takes one line");
  }
  return { V: encodeText(value.replaceAll("\n", "\r").replaceAll("\t", " ")) };
}

function chooseSeveral({ choices }: Control, values: string[]): Entries {
  const chosen = new Set(values.filter(Boolean).map((value) => requireChoice(value, choices)));
  const texts = Array.from(chosen, ({ stored }) => encodeText(stored));
  const places = Array.from(chosen, (choice) => choices.indexOf(choice)).sort((a, b) => a - b);
  return {
    V: texts.length > 1 ? texts : texts[0] ?? encodeText(""),
    I: places.length > 0 ? places : undefined,
  };
}

function findChoice(value: string, choices: Choice[]): Choice | undefined {
  const alike = choices.filter(({ shown }) => fold(shown) === fold(value));
  return choices.find(({ shown }) => shown === value) ??
    choices.find(({ stored }) => stored === value) ??
    (alike.length === 1 ? alike[0] : undefined);
}

function requireChoice(value: string, choices: Choice[]): Choice {
  const choice = findChoice(value, choices);
  if (choice) return choice;
  const named = listSome(choices.map(({ shown }) => quote(shown)), CHOICES_NAMED);
  throw new UserError(`${quote(value)} is not one of its choices: ${named}`);
}

/** Says whether its values fit everywhere. */
function redraw(control: Control, form: Dictionary | undefined, typeface: Typeface): boolean {
  return control.widgets.every((widget) => {
    if (control.kind === "checkbox" || control.kind === "radio") {
      switchButton(widget, control.inherit("V") === widget.state);
      return true;
    }
    const N = drawValues(control, widget, form, typeface);
    return N && widget.field.stored.set({ AP: Dictionary.of({ N }) });
  });
}

function switchButton(widget: Widget, isOn: boolean): void {
  const { field: { stored }, state } = widget;
  stored.set({ AS: isOn ? state : OFF });
  if (stored.dictionary("AP")?.dictionary("N")?.dictionary(state.slice(1))?.isStream) return;
  const N = Dictionary.of({
    [state.slice(1)]: drawTick(widget, true),
    Off: drawTick(widget, false),
  });
  stored.set({ AP: Dictionary.of({ N }) });
}

function fold(text: string): string {
  return stripAccents(nameKey(text.trim()));
}
