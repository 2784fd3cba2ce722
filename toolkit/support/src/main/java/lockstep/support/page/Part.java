package lockstep.support.page;

import java.util.Map;

/** An HTML fragment: a section of a {@link Page}, or the content of a {@link Table} cell. */
@FunctionalInterface
public interface Part {

  /**
   * Renders this fragment.
   *
   * @param visitor the user and context path to render for
   * @return HTML in which every value is already escaped
   */
  String html(Visitor visitor);

  /** Returns a paragraph that contains {@code text}, escaped. */
  static Part text(String text) {
    return Templates.SHARED.part("text.jte", Map.of("text", text));
  }

  /** Returns a section heading that contains {@code text}, escaped. */
  static Part heading(String text) {
    return Templates.SHARED.part("heading.jte", Map.of("text", text));
  }
}
