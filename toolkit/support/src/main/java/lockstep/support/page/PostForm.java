package lockstep.support.page;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A builder for an HTML form that is submitted with POST. With only hidden fields and a button, it
 * fits in a table cell.
 */
public final class PostForm implements Part {
  private static final String ORIGINAL_PREFIX = "was.";

  private final String path;
  private final List<Map.Entry<String, String>> hiddenFields = new ArrayList<>();
  private final List<Part> fields = new ArrayList<>();
  private final List<Part> actions = new ArrayList<>();
  private final Map<String, String> labelsByName = new HashMap<>();
  private final Map<String, String> submittedValues = new HashMap<>();
  private final Map<String, String> originalValues = new LinkedHashMap<>();

  /** Creates a form that posts to the route {@code path}, such as {@code /edit}. */
  public PostForm(String path) {
    this.path = path;
  }

  /**
   * Adds a hidden field.
   *
   * @param value converted with {@code toString()}; null is submitted as an empty string
   */
  public PostForm hidden(String name, @Nullable Object value) {
    hiddenFields.add(Map.entry(name, Objects.toString(value, "")));
    return this;
  }

  /**
   * Adds a required single-line text input.
   *
   * @param value the initial value, or null for an empty input
   */
  public PostForm text(String name, String label, @Nullable String value, int maxLength) {
    return addInput(name, label, value, Map.of("maxLength", maxLength));
  }

  /**
   * Adds an optional single-line text input.
   *
   * @param value the initial value, or null for an empty input
   */
  public PostForm optionalText(String name, String label, @Nullable String value, int maxLength) {
    return addInput(name, label, value, Map.of("maxLength", maxLength, "required", false));
  }

  /** Adds a required integer input with the initial {@code value}. */
  public PostForm number(String name, String label, long value) {
    return addInput(name, label, value, Map.of("type", "number"));
  }

  /**
   * Adds a drop-down list.
   *
   * @param options each is displayed and submitted as its {@code toString()}
   * @param selected the initially selected option, or null for the first
   */
  public PostForm choice(String name, String label, List<?> options, @Nullable Object selected) {
    List<String> optionTexts = options.stream().map(String::valueOf).toList();
    return addField("choice.jte", name, label, selected, Map.of("options", optionTexts));
  }

  /** Adds {@code part} after the previous fields, such as a template that has its own inputs. */
  public PostForm add(Part part) {
    fields.add(part);
    return this;
  }

  /** Adds a submit button. */
  public PostForm button(String label) {
    actions.add(Templates.SHARED.part("button.jte", Map.of("label", label)));
    return this;
  }

  /**
   * Adds a submit button that posts to {@code otherPath} and skips the browser's input validation.
   */
  public PostForm button(String label, String otherPath) {
    actions.add(Templates.SHARED.part("button.jte", Map.of("label", label, "path", otherPath)));
    return this;
  }

  /** Adds a link next to the buttons, such as Cancel. */
  public PostForm link(String label, String linkPath) {
    actions.add(new Link(label, linkPath));
    return this;
  }

  /**
   * Replaces the values of the inputs and lists added so far with those in {@code submitted}, valid
   * or not, so that a rejected form keeps what the user typed. Hidden fields do not change.
   */
  public PostForm refill(SubmittedValues submitted) {
    for (String name : labelsByName.keySet()) {
      submitted.findRawValue(name).ifPresent(value -> submittedValues.put(name, value));
    }
    return this;
  }

  /**
   * Returns a notice with the message of {@code error}, which names a field by its label in this
   * form.
   */
  public Notice createErrorNotice(FormError error) {
    String message = String.valueOf(error.getMessage());
    return Notice.error(
        error
            .getFieldName()
            .filter(labelsByName::containsKey)
            .map(name -> message.replace('"' + name + '"', '"' + labelsByName.get(name) + '"'))
            .orElse(message));
  }

  /**
   * Submits the initial value of each input and list too, as {@code was.NAME}, for {@link
   * #refillEdits}.
   */
  public PostForm includeOriginals() {
    return add(
        visitor ->
            Templates.SHARED.renderTemplate(
                "originals.jte", Map.of("values", originalValues), visitor));
  }

  /**
   * Like {@link #refill}, but only for the fields that the user edited. After a conflict, build the
   * form from the stored row and call this, so that saving again does not revert another user's
   * change to the other fields. It requires {@link #includeOriginals} on the submitted form.
   */
  public PostForm refillEdits(SubmittedValues submitted) {
    refill(submitted);
    submittedValues
        .entrySet()
        .removeIf(
            field ->
                submitted
                    .findRawValue(ORIGINAL_PREFIX + field.getKey())
                    .equals(Optional.of(field.getValue())));
    return this;
  }

  /**
   * Like {@link #refill}, but also for the originals and for each hidden field whose name is
   * unique. Use it after a validation error: the user has not seen a newer row, so the form must
   * keep the version that it had.
   */
  public PostForm restore(SubmittedValues submitted) {
    originalValues.replaceAll((name, value) -> submitted.findRawValue(name).orElse(value));
    List<String> names = hiddenFields.stream().map(Map.Entry::getKey).toList();
    hiddenFields.replaceAll(
        field ->
            Collections.frequency(names, field.getKey()) > 1
                ? field
                : Map.entry(
                    field.getKey(),
                    submitted.findRawValue(field.getKey()).orElse(field.getValue())));
    return refill(submitted);
  }

  @Override
  public String html(Visitor visitor) {
    return Templates.SHARED.renderTemplate(
        "form.jte",
        Map.of("path", path, "hidden", hiddenFields, "fields", fields, "actions", actions),
        visitor);
  }

  private PostForm addInput(
      String name, String label, @Nullable Object value, Map<String, ?> attributes) {
    return addField("input.jte", name, label, value, attributes);
  }

  private PostForm addField(
      String template,
      String name,
      String label,
      @Nullable Object value,
      Map<String, ?> attributes) {
    labelsByName.put(name, label);
    String initialValue = Objects.toString(value, "");
    originalValues.put(ORIGINAL_PREFIX + name, initialValue);
    return add(
        visitor -> {
          Map<String, Object> values = new HashMap<>(attributes);
          values.putAll(
              Map.of(
                  "name",
                  name,
                  "label",
                  label,
                  "value",
                  submittedValues.getOrDefault(name, initialValue)));
          return Templates.SHARED.renderTemplate(template, values, visitor);
        });
  }
}
