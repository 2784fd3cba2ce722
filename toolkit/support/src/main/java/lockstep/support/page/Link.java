package lockstep.support.page;

import java.util.Map;

/**
 * A link to another page of the application.
 *
 * @param label the link text
 * @param path a route path with an optional query, such as {@code /edit?id=7}
 */
public record Link(String label, String path) implements Part {

  @Override
  public String html(Visitor visitor) {
    return Templates.SHARED.renderTemplate("link.jte", Map.of("link", this), visitor);
  }
}
