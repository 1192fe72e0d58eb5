/** Made-up firms and people, with tax ids whose check digits hold. */
import { validate as cnpj } from "stdnum/lib/cjs/br/cnpj.js";
import { validate as cpf } from "stdnum/lib/cjs/br/cpf.js";
import { validate as nif } from "stdnum/lib/cjs/es/nif.js";
import { validate as rfc } from "stdnum/lib/cjs/mx/rfc.js";
import type { InvoiceLayout } from "./invoice_layouts.ts";

export interface MadeParty {
  name: string;
  /** With its label. */
  taxId: string;
  address: [string, string];
}

const LISTS = {
  ES: {
    trades: "Suministros,Talleres,Ferretería,Gráficas,Panadería,Limpiezas,Informática",
    forms: "S.L.,S.A.,SL,S.L.U.",
    streets: "C/ Mayor 12,Avda. de la Paz 140,Calle Olmo 3,Pol. Ind. Sur nave 8",
    towns: "28013 Madrid,46001 Valencia,41004 Sevilla,50001 Zaragoza",
  },
  BR: {
    trades: "Comercial,Distribuidora,Padaria,Papelaria,Auto Peças,Drogaria,Mercado",
    forms: "Ltda,LTDA,S.A.,Ltda - ME,EIRELI",
    streets: "Rua das Flores 120,Av. Brasil 1500,Travessa São João 33",
    towns: "01310-100 São Paulo - SP,CEP 30130-010 Belo Horizonte - MG,80010-000 Curitiba - PR",
  },
  MX: {
    trades: "Abarrotes,Refacciones,Papelería,Consultores,Farmacia,Materiales",
    forms: "S.A. de C.V.,SA DE CV,S. de R.L. de C.V.,S.C.",
    streets: "Av. Juárez 210 Col. Centro,Calle Hidalgo 45,Blvd. del Sol 900",
    towns: "C.P. 06000 Ciudad de México,44100 Guadalajara Jal.,64000 Monterrey N.L.",
  },
};
type Shape = [label: string, pattern: string, test: typeof nif];
/** Of a person, and of a firm. */
const TAX_IDS: Record<InvoiceLayout["country"], [Shape, Shape]> = {
  ES: [["NIF", "########?", nif], ["CIF", "B########", nif]],
  BR: [["CPF", "###.###.###-##", cpf], ["CNPJ", "##.###.###/0001-##", cnpj]],
  MX: [["RFC", "????8#0#1#?##", rfc], ["RFC", "???8#0#1#?##", rfc]],
};
const PLACES =
  "Albor,La Colina,Río Claro,Horizonte,Santa Inés,Miramar,Tres Pinos,Aurora,El Roble,Monteverde";
const GIVEN = "Lucía,Andrés,Marta,Paulo,Irene,Tomás,Beatriz,Diego";
const FAMILY = "Serrano,Moreira,Ibáñez,Campos,Vidal,Nogueira,Peña,Ortega";

export function makeParty(
  country: InvoiceLayout["country"],
  isPerson: boolean,
  random: () => number,
): MadeParty {
  const pick = (list: string): string =>
    list.split(",")[Math.floor(random() * list.split(",").length)]!;
  const { trades, forms, streets, towns } = LISTS[country];
  const name = isPerson
    ? `${pick(GIVEN)} ${pick(FAMILY)} ${pick(FAMILY)}`
    : `${pick(trades)} ${pick(PLACES)} ${pick(forms)}`;
  const [label, pattern, test] = TAX_IDS[country][isPerson ? 0 : 1];
  const draw = (): string =>
    pattern.replace(
      /[#?]/g,
      (sign) => pick(sign === "#" ? "0,1,2,3,4,5,6,7,8,9" : "A,D,E,G,H,K,M,P,R,T"),
    );
  let id = draw();
  while (!test(id).isValid) id = draw();
  return { name, taxId: `${label}: ${id}`, address: [pick(streets), pick(towns)] };
}
