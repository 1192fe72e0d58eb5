import type { Translation } from "../lib/app/tool.ts";

/** Spanish and Portuguese names. They are always callable, and `--lang` lists them. */
export const TRANSLATIONS: Record<string, Translation> = {
  read_file: { es: "ler_arquivo", pt: "ler_arquivo", arguments: { path: "caminho" } },
  search_in_files: {
    es: "buscar_en_arquivos",
    pt: "buscar_em_arquivos",
    arguments: { path: "pasta", query: "texto" },
  },
  folder_stats: {
    es: "estatisticas_pasta",
    pt: "estatisticas_pasta",
    arguments: { path: "caminho" },
  },
  organize_folder: {
    es: "organizar_por_tipo",
    pt: "organizar_por_tipo",
    arguments: { path: "pasta", confirm: "confirmar" },
  },
  query_table: { es: "consultar_tabla", pt: "consultar_tabela" },
  list_changes: { es: "listar_cambios", pt: "listar_alteracoes" },
  convert_files: { es: "convertir_archivos", pt: "converter_arquivos" },
  edit_pdf: { es: "editar_pdf", pt: "editar_pdf" },
  add: { es: "sumar", pt: "somar" },
  subtract: { es: "restar", pt: "subtrair" },
  multiply: { es: "multiplicar", pt: "multiplicar" },
  divide: { es: "dividir", pt: "dividir" },
  power: { es: "potenciar", pt: "potenciar", arguments: { exponent: "expoente" } },
};
