package lockstep.support.page;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A builder for an HTML page in the layout that all modules share.
 *
 * {@snippet :
 * new Page("Edit a person")
 *     .status(409)
 *     .add(Notice.conflict("Bob saved first."))
 *     .add(new PostForm("/edit").hidden("id", 7).text("name", "Name", "Ada", 40).button("Save"))
 *     .send(request, response);
 * }
 */
public final class Page {
  private final String title;
  private final List<Part> navigationLinks = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private int status;

  /** Creates an empty page with {@code title} as its title and heading. */
  public Page(String title) {
    this.title = title;
  }

  /**
   * Sets the HTTP status. Without this call the response keeps its current status, initially 200.
   */
  public Page status(int httpStatus) {
    status = httpStatus;
    return this;
  }

  /**
   * Adds a link to the navigation bar.
   *
   * @param path a route path with an optional query
   */
  public Page link(String label, String path) {
    navigationLinks.add(new Link(label, path));
    return this;
  }

  /** Appends {@code part} to the page's content. */
  public Page add(Part part) {
    parts.add(part);
    return this;
  }

  /**
   * Writes the page to {@code response}, including the notice of a preceding {@link Redirect}. It
   * resets the response buffer first and does not flush, so that a filter can still replace the
   * response.
   *
   * @throws IllegalStateException if the response is already committed
   */
  public void send(HttpServletRequest request, HttpServletResponse response) throws IOException {
    List<Part> visibleParts = new ArrayList<>(parts);
    Redirect.readNotice(request).ifPresent(visibleParts::addFirst);
    String html = html(Visitor.of(request), visibleParts);
    response.resetBuffer();
    if (status != 0) {
      response.setStatus(status);
    }
    response.setContentType("text/html;charset=UTF-8");
    response.getWriter().write(html);
  }

  /** Renders the complete HTML document, for callers that have no servlet response. */
  public String html(Visitor visitor) {
    return html(visitor, parts);
  }

  private String html(Visitor visitor, List<Part> visibleParts) {
    return Templates.SHARED.renderTemplate(
        "frame.jte",
        Map.of("title", title, "menu", navigationLinks, "parts", visibleParts),
        visitor);
  }
}
