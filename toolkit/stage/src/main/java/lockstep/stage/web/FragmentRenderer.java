package lockstep.stage.web;

import java.util.Map;
import lockstep.support.page.Templates;
import lockstep.support.page.Visitor;

/** Renders the lecture page's jte templates. */
final class FragmentRenderer {
  private static final Templates TEMPLATES = Templates.beside(FragmentRenderer.class);

  private FragmentRenderer() {}

  static String renderTemplate(String template, Map<String, ?> values) {
    return TEMPLATES.part(template + ".jte", values).html(new Visitor("", ""));
  }

  static String renderMessage(String text) {
    return renderTemplate("placeholder", Map.of("text", text));
  }
}
