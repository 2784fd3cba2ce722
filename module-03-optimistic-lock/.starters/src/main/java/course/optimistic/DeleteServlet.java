package course.optimistic;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.page.Notice;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;

/**
 * Step 2. Deletes a person, but only in the state that the user confirmed.
 *
 * <p>{@code GET /delete?id=7} shows the person, and a form with a button "Delete" and the fields
 * {@code id} and {@code version}.
 *
 * <p>{@code POST /delete} deletes and redirects to the list. If the person has been changed or
 * deleted since that form was opened, even a moment ago, the response has status 409 with the
 * conflict's message. Invalid fields and database failures get the same responses as in {@link
 * EditServlet}.
 */
public final class DeleteServlet extends HttpServlet {
  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    try {
      PersonRDG person = Pages.personOr404(Form.of(request).number("id"));
      // TODO 3.3
      PostForm form = new PostForm("/delete").hidden("id", person.getId());
      Pages.titled("Delete a person")
          .add(Part.text("Delete " + person.getDetails() + "?"))
          .add(form.button("Delete").link("Cancel", "/"))
          .send(request, response);
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    Form form = Form.of(request);
    try {
      // TODO 3.3
      Pages.personOr404(form.number("id")).delete();
      Redirect.to("/").with(Notice.saved("The person is deleted.")).send(request, response);
    } catch (SQLException | LostUpdateException e) {
      throw new ServletException(e);
    }
  }
}
