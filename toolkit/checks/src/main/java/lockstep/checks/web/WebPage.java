package lockstep.checks.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.jetty.http.HttpTester;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;
import org.jsoup.select.Elements;

/**
 * A parsed HTTP response, or one table row of it. A lookup that finds no element, or more than one,
 * throws an {@link AssertionError} that includes the page's text.
 */
public final class WebPage {
  private static final Set<Integer> REDIRECT_STATUSES = Set.of(301, 302, 303);
  private static final int MAX_REDIRECTS = 10;
  private static final int MAX_EXCERPT_LENGTH = 400;

  private final WebRequest request;
  private final HttpTester.Response response;
  private final Element content;

  WebPage(WebRequest request, HttpTester.Response response) {
    this(request, response, Jsoup.parse(decodeBody(response)).body());
  }

  private WebPage(WebRequest request, HttpTester.Response response, Element content) {
    this.request = request;
    this.response = response;
    this.content = content;
  }

  /** Returns the HTTP status. After redirects, it is the status of the final response. */
  public int getStatus() {
    return response.getStatus();
  }

  /**
   * Asserts that the response has {@code status}.
   *
   * @param failureMessage a sentence that states what another status means for the user
   * @return this page
   */
  public WebPage expectStatus(int status, String failureMessage) {
    if (getStatus() != status) {
      throw createFailure(failureMessage + "\nExpected status " + status + ".");
    }
    return this;
  }

  /** Returns the response header {@code name}, or empty if it is absent. */
  public Optional<String> getHeader(String name) {
    return Optional.ofNullable(response.get(name));
  }

  /** Returns the raw response body, decoded as UTF-8. */
  public String getBody() {
    return decodeBody(response);
  }

  /** Returns the visible text, without the values of inputs. */
  public String getText() {
    return content.text();
  }

  /** Returns the concatenated text of all notices, such as "Conflict Bob saved first." */
  public String getNotice() {
    return selectElements(".notice").text();
  }

  /** Returns the cell texts of each table body row. */
  public List<List<String>> getRows() {
    return selectElements("tbody > tr").stream()
        .map(row -> row.children().stream().map(Element::text).toList())
        .toList();
  }

  /** Returns the elements that match the CSS {@code selector}. */
  public Elements selectElements(String selector) {
    return content.select(selector);
  }

  /** Returns the only table row that contains {@code text}, as a page restricted to that row. */
  public WebPage findRow(String text) {
    Element row =
        findSingleElement(
            "tbody > tr",
            "row with \"" + text + "\"",
            candidate -> candidate.text().contains(text));
    return new WebPage(request, response, row);
  }

  /** Clicks the only link or button labelled {@code label}, and follows redirects. */
  public WebPage clickControl(String label) {
    Element control =
        findSingleElement(
            "a[href], form button", "link or button \"" + label + "\"", hasLabel(label));
    return control.closest("form") instanceof FormElement form && control.nameIs("button")
        ? new WebForm(this, form).pressButton(label)
        : request.createFollowUpRequest("GET", control.attr("href")).send().followRedirects();
  }

  /** Returns the only form that has a visible input. */
  public WebForm findForm() {
    return findFormMatching(
        "form with a visible input",
        form -> !form.select(WebForm.VISIBLE_INPUT_SELECTOR).isEmpty());
  }

  /** Returns the only form that has a button labelled {@code buttonLabel}. */
  public WebForm findForm(String buttonLabel) {
    return findFormMatching(
        "form with a button \"" + buttonLabel + "\"",
        form -> form.select("button").stream().anyMatch(hasLabel(buttonLabel)));
  }

  /** Returns the request line, the status and an excerpt of the text, for failure messages. */
  @Override
  public String toString() {
    String pageText = Objects.requireNonNullElse(content.selectFirst("main"), content).text();
    String excerpt =
        pageText.length() > MAX_EXCERPT_LENGTH
            ? pageText.substring(0, MAX_EXCERPT_LENGTH) + "..."
            : pageText;
    return request + " returned " + getStatus() + (excerpt.isEmpty() ? "" : ": " + excerpt);
  }

  WebRequest getRequest() {
    return request;
  }

  WebPage followRedirects() {
    WebPage page = this;
    for (int count = 0; REDIRECT_STATUSES.contains(page.getStatus()); count++) {
      Optional<String> location = page.getHeader("Location");
      if (location.isEmpty() || count == MAX_REDIRECTS) {
        throw page.createFailure(
            location.isEmpty()
                ? "The redirect has no Location header."
                : "The request was redirected more than " + MAX_REDIRECTS + " times.");
      }
      page = page.request.createFollowUpRequest("GET", location.get()).send();
    }
    return page;
  }

  AssertionError createFailure(String message) {
    return new AssertionError(message + "\n" + this);
  }

  static Predicate<Element> hasLabel(String label) {
    return element -> element.text().equals(label);
  }

  private WebForm findFormMatching(String description, Predicate<Element> predicate) {
    return new WebForm(this, (FormElement) findSingleElement("form", description, predicate));
  }

  private Element findSingleElement(
      String selector, String description, Predicate<Element> predicate) {
    List<Element> matches = selectElements(selector).stream().filter(predicate).toList();
    if (matches.size() != 1) {
      throw createFailure(
          "The page has " + (matches.isEmpty() ? "no " : "more than one ") + description + ".");
    }
    return matches.getFirst();
  }

  private static String decodeBody(HttpTester.Response response) {
    return new String(Objects.requireNonNullElse(response.getContentBytes(), new byte[0]), UTF_8);
  }
}
