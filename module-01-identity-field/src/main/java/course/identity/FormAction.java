package course.identity;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Notice;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;

/**
 * Handles a submitted form. A rejected form comes back with the reason and the user's input.
 *
 * @param title the title of the page that shows a rejected form
 */
record FormAction(String title, FormFactory formFactory, FormSaver formSaver)
    implements Routes.Action {
  /** Builds the form again, with its hidden fields and empty inputs. */
  @FunctionalInterface
  interface FormFactory {
    PostForm createForm(Form submitted) throws SQLException;
  }

  /** Stores the submitted values, or throws a {@link Refusal}. */
  @FunctionalInterface
  interface FormSaver {
    Redirect saveForm(Form submitted) throws SQLException;
  }

  @Override
  public void handle(HttpServletRequest request, HttpServletResponse response)
      throws IOException, SQLException {
    Form submitted = Form.of(request);
    try {
      saveOrReject(submitted).send(request, response);
    } catch (Refusal error) {
      PostForm form = formFactory.createForm(submitted).refill(submitted);
      Notice notice = form.createErrorNotice(error);
      Directory.createPage(title)
          .status(error.status())
          .add(
              error.status() == HttpServletResponse.SC_CONFLICT
                  ? Notice.conflict(notice.text())
                  : notice)
          .add(form)
          .send(request, response);
    }
  }

  private Redirect saveOrReject(Form submitted) throws SQLException {
    try {
      return formSaver.saveForm(submitted);
    } catch (SQLException e) {
      if (SqlErrors.isDuplicateKey(e)) {
        throw new Refusal(
            HttpServletResponse.SC_CONFLICT, "The database already has a row with this key.");
      }
      throw e;
    }
  }
}
