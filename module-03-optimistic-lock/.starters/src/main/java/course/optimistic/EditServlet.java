package course.optimistic;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.page.Notice;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;

/**
 * Step 1. Edits a person in two requests, which may be hours apart and reach different servers. One
 * instance serves all requests concurrently.
 *
 * <p>{@code GET /edit?id=7} shows the form, with a button "Save". The form carries the person's
 * {@code id} and {@code version}, in fields of those names, and the original values.
 *
 * <p>{@code POST /edit} saves and redirects to the list with status 303, unless:
 *
 * <ul>
 *   <li>the person has been changed or deleted since <em>that form</em> was opened. The response is
 *       the {@link ConflictView}'s page, with status 409.
 *   <li>a field is missing or malformed. The response has status 400 and names the field, as {@link
 *       Form} does for every field that you read from it.
 * </ul>
 *
 * <p>In both cases nothing is written. A database failure is not a conflict: its status is 500.
 */
public final class EditServlet extends HttpServlet {
  private final ConflictView conflictView;

  public EditServlet(ConflictView conflictView) {
    this.conflictView = conflictView;
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    try {
      PersonRDG person = Pages.personOr404(Form.of(request).number("id"));
      Pages.titled("Edit a person").add(createForm(person)).send(request, response);
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }

  @Override
  protected void doPost(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    try {
      savePerson(request, response);
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }

  private static PostForm createForm(PersonRDG person) {
    // TODO 3.3
    PostForm form = new PostForm("/edit").hidden("id", person.getId());
    PersonForm.addOriginal(form, person.getDetails());
    PersonForm.addInputs(form, person.getDetails());
    return form.button("Save").link("Cancel", "/");
  }

  private void savePerson(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    // TODO 3.3
    Form form = Form.of(request);
    Details original = PersonForm.original(form);
    Details submitted = PersonForm.submitted(form);
    PersonRDG person = Pages.personOr404(form.number("id"));
    person.setDetails(submitted);
    try {
      person.update();
      Redirect.to("/").with(Notice.saved(submitted.toString())).send(request, response);
    } catch (LostUpdateException conflict) {
      conflictView.page(conflict, person, original).send(request, response);
    }
  }
}
