import { ABOUT_MONEY } from "@/lib/engine/values/labelled-value";
import { fieldStatements, type Statement } from "./statements";
import { subjectWords } from "./subject-words";

/** One labelled entry: a "label: value" line, a table's cell or a tool's field. */
export type Field = { label: string; text: string };

/** Past this many fields it is a list of separate things, not one thing's details. */
const MAX_RELATED_FIELDS = 25;
const CURRENCY = /[$€£]|\b(?:usd|eur|gbp)\b/i;
const NAMING_LABEL =
  /\b(?:name|title)$|^(?:service|item|product|treatment|procedure|model|plan|dish|course|class)(?:e?s| type)?$/i;

/** The field that says which thing a record is about. */
export function namingField<F extends Field>(fields: F[]): F | undefined {
  return fields.find(({ label, text }) => NAMING_LABEL.test(label) && /\p{L}{2}/u.test(text) && text.length <= 80);
}

export function relatedTo(field: Field, fields: Field[]): string {
  if (fields.length > MAX_RELATED_FIELDS) return "";
  // Another price's words, such as "per week", do not describe this one.
  return fields
    .filter((other) => !(CURRENCY.test(field.text) && CURRENCY.test(other.text)))
    .filter((other) => other !== field && other.text.length <= 120 && !/^(?:true|false|yes|no)$/i.test(other.text))
    .map((other) => other.text)
    .join("; ");
}

/**
 * A label such as "Oil change" is its value's subject. One such as "Price" is only a detail of something: of the
 * record's name if it has one, or else of `title`.
 */
export function recordStatements<F extends Field>(
  fields: F[],
  title: string,
  heading = title,
): (Statement & { field: F })[] {
  const naming = namingField(fields);
  return fields.flatMap((field) => {
    if (field === naming) return [];
    const isDetail = subjectWords(field.label).length === 0;
    const owner = naming?.text ?? title;
    const related = relatedTo(field, fields);
    // Under "Prices", a bare number beside a service is its price.
    const labels =
      (ABOUT_MONEY.test(heading) || CURRENCY.test(heading)) && !naming ? [field.label, heading] : [field.label];
    return fieldStatements(field.text, labels).map(({ qualifier, ...statement }) => ({
      ...statement,
      subject: isDetail && owner ? owner : field.label,
      qualifier: [isDetail && owner ? field.label : null, qualifier].filter(Boolean).join(", ") || null,
      labelled: true,
      related,
      field,
    }));
  });
}
