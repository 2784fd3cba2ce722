package lockstep.checks.web;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/**
 * A parsed HTML form. It keeps its field values, so it can be submitted later or more than once.
 */
public final class WebForm {
  static final String VISIBLE_INPUT_SELECTOR = "input:not([type=hidden]), select, textarea";

  private final WebPage page;
  private final FormElement form;
  private final List<Map.Entry<String, String>> fields = new ArrayList<>();

  WebForm(WebPage page, FormElement form) {
    this.page = page;
    this.form = form;
    form.formData().forEach(field -> fields.add(Map.entry(field.key(), field.value())));
  }

  /**
   * Returns the first value of the visible or hidden field {@code name}.
   *
   * @throws AssertionError if the form would not submit that field
   */
  public String getValue(String name) {
    return getValues(name).stream()
        .findFirst()
        .orElseThrow(() -> page.createFailure("The form would send no field \"" + name + "\"."));
  }

  /** Returns all values that would be submitted for {@code name}. */
  public List<String> getValues(String name) {
    return fields.stream()
        .filter(field -> field.getKey().equals(name))
        .map(Map.Entry::getValue)
        .toList();
  }

  /**
   * Sets a text field, or selects the option or radio button that has {@code value}.
   *
   * @throws AssertionError if no visible input named {@code name} accepts {@code value}
   */
  public WebForm fillField(String name, Object value) {
    requireInput(name, value.toString());
    return overrideField(name, value);
  }

  /**
   * Selects the checkbox that has this {@code name} and {@code value}.
   *
   * @throws AssertionError if there is no such checkbox
   */
  public WebForm selectCheckbox(String name, Object value) {
    requireInput(name, value.toString());
    if (!getValues(name).contains(value.toString())) {
      fields.add(Map.entry(name, value.toString()));
    }
    return this;
  }

  /** Sets {@code name} to {@code value} even if the field is hidden or does not exist. */
  public WebForm overrideField(String name, Object value) {
    removeField(name).fields.add(Map.entry(name, value.toString()));
    return this;
  }

  /** Removes the field {@code name} from the submitted data. */
  public WebForm removeField(String name) {
    fields.removeIf(field -> field.getKey().equals(name));
    return this;
  }

  /**
   * Submits the form with the button labelled {@code label}, and follows redirects.
   *
   * @throws AssertionError if the form has no such button
   */
  public WebPage pressButton(String label) {
    Element button =
        form.select("button").stream()
            .filter(WebPage.hasLabel(label))
            .findFirst()
            .orElseThrow(() -> page.createFailure("The form has no button \"" + label + "\"."));
    List<Map.Entry<String, String>> submittedFields = new ArrayList<>(fields);
    if (button.hasAttr("name")) {
      submittedFields.add(Map.entry(button.attr("name"), button.val()));
    }
    String method = form.attr("method").equalsIgnoreCase("post") ? "POST" : "GET";
    String action = button.hasAttr("formaction") ? button.attr("formaction") : form.attr("action");
    return page.getRequest()
        .createFollowUpRequest(method, action)
        .setFields(submittedFields)
        .send()
        .followRedirects();
  }

  private void requireInput(String name, String value) {
    if (form.select(VISIBLE_INPUT_SELECTOR).stream()
        .noneMatch(input -> input.attr("name").equals(name) && acceptsValue(input, value))) {
      throw page.createFailure(
          "The form has no field \"" + name + "\" where a user could enter \"" + value + "\".");
    }
  }

  private static boolean acceptsValue(Element input, String value) {
    if (input.nameIs("select")) {
      return input.select("option").stream().anyMatch(option -> option.val().equals(value));
    }
    return !input.is("[type=radio], [type=checkbox]") || input.val().equals(value);
  }
}
