package course.optimistic;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;

/**
 * A person for programs, at {@code /api/person?id=7}. GET answers 200 with the details, and PUT
 * replaces them and answers 204. For an unknown id both answer 404.
 *
 * <p>Step 1. The 200 and the 204 have the person's tag in an {@code ETag} header: some text in
 * double quotes, which changes with every save. A PUT sends the tag that it read as {@code
 * If-Match}. Unless that is the person's tag at the moment of the write, the answer is 412.
 *
 * <p>Step 2. {@code If-Match} may list several tags, as in {@code "a", "b"}, and one match is
 * enough. Tags match only if they are the same text, so a weak one, {@code W/"a"}, never does. A
 * PUT without the header, or with {@code *}, does not say what it read, and the answer is 428.
 *
 * <p>A bad field is a 400, and a failure of the database a 500. A refused PUT writes nothing. To
 * refuse, you can throw a {@link lockstep.support.Refusal}.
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
