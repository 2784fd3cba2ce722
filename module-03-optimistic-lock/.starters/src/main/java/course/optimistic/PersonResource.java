package course.optimistic;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;

/**
 * The HTTP API for a person, at {@code /api/person?id=7}. GET responds with 200 and the details,
 * and PUT replaces them and responds with 204. For an unknown id both respond with 404.
 *
 * <p>Step 1. The 200 and the 204 have the person's tag in an {@code ETag} header: some text in
 * double quotes, which changes with every save. A PUT sends the tag that it read as {@code
 * If-Match}. Unless that is the person's tag at the moment of the write, the status is 412.
 *
 * <p>Step 2. {@code If-Match} may list several tags, as in {@code "a", "b"}, and one match is
 * enough. Tags match only if they are the same text, so a weak one, {@code W/"a"}, never does. A
 * PUT without the header, or with {@code *}, does not say what it read, and the status is 428.
 *
 * <p>The status is 400 for an invalid field and 500 for a database failure. A rejected PUT writes
 * nothing. If several errors apply, any of their statuses is correct. To send an HTTP error, you
 * can throw a {@link lockstep.support.Refusal}.
 */
public final class PersonResource extends HttpServlet {
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    try {
      PersonRDG person = Pages.personOr404(Form.of(request).number("id"));
      // TODO 3.7
      response.setContentType("application/x-www-form-urlencoded");
      response.getWriter().write(PersonForm.encoded(person.getDetails()));
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }

  @Override
  protected void doPut(HttpServletRequest request, HttpServletResponse response)
      throws ServletException {
    Form form = Form.of(request);
    try {
      PersonRDG person = Pages.personOr404(form.number("id"));
      // TODO 3.7
      person.setDetails(PersonForm.submitted(form));
      person.update();
      response.setStatus(204);
    } catch (SQLException | LostUpdateException e) {
      throw new ServletException(e);
    }
  }
}
