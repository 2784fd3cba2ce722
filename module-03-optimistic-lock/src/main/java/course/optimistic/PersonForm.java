package course.optimistic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Map;
import lockstep.support.Form;
import lockstep.support.page.PostForm;
import lockstep.support.page.Templates;

/** Writes a person's {@link Details} to a form, and reads them from the submitted form. */
final class PersonForm {
  private static final String ORIGINAL_PREFIX = "was.";
  private static final Templates TEMPLATES = Templates.beside(PersonForm.class);

  private PersonForm() {}

  /** Adds an input for each field. */
  static void addInputs(PostForm form, Details details) {
    for (Field field : Field.values()) {
      if (field.required()) {
        form.text(field.key(), field.label(), details.get(field), Field.MAX_LENGTH);
      } else {
        form.optionalText(field.key(), field.label(), details.get(field), Field.MAX_LENGTH);
      }
    }
  }

  /**
   * Instead of {@link #addInputs}, adds a table of the original, stored and submitted values, with
   * an input for each merged value and radio buttons for each conflicting field.
   */
  static void addMergeTable(
      PostForm form, Details original, Details stored, Details submitted, Merge merge) {
    form.add(
        TEMPLATES.part(
            "merge.jte",
            Map.of(
                "original", original, "stored", stored, "submitted", submitted, "merge", merge)));
  }

  /** Adds {@code original} as hidden fields, because the database keeps no earlier versions. */
  static void addOriginal(PostForm form, Details original) {
    form.add(
        TEMPLATES.part("original.jte", Map.of("prefix", ORIGINAL_PREFIX, "original", original)));
  }

  /** Returns the submitted values. An invalid field ends the request with status 400. */
  static Details submitted(Form form) {
    return Details.from(field -> readField(form, field.key(), field));
  }

  /** Returns the values that {@link #addOriginal} added to the form. */
  static Details original(Form form) {
    return Details.from(field -> readField(form, ORIGINAL_PREFIX + field.key(), field));
  }

  /** Returns {@code details} in URL-encoded form: {@code firstName=Ada&lastName=...}. */
  static String encoded(Details details) {
    return Arrays.stream(Field.values())
        .map(field -> field.key() + "=" + URLEncoder.encode(details.get(field), UTF_8))
        .collect(joining("&"));
  }

  private static String readField(Form form, String name, Field field) {
    return field.required()
        ? form.text(name, Field.MAX_LENGTH)
        : form.optionalText(name, Field.MAX_LENGTH).orElse("");
  }
}
