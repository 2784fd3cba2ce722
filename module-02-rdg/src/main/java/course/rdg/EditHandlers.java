package course.rdg;

import static course.rdg.DirectoryPages.ADD_TITLE;
import static course.rdg.DirectoryPages.EDIT_TITLE;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Redirect;

/** Handlers of the requests that add, update and delete a person. All SQL is in the gateway. */
final class EditHandlers {
  private static final int MAX_YEAR = 9999;

  private EditHandlers() {}

  static void showAddForm(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    DirectoryPages.createPage(ADD_TITLE)
        .add(DirectoryPages.createAddForm())
        .send(request, response);
  }

  static void addPerson(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    try {
      PersonRDG person = new PersonRDG("", "");
      copyFields(form, person);
      person.insert();
      redirectToList("Added", person).send(request, response);
    } catch (Refusal error) {
      createRejectedAddPage(form, error).send(request, response);
    }
  }

  static void showEditForm(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    PersonRDG person = findPerson(Form.of(request));
    DirectoryPages.createPage(EDIT_TITLE)
        .add(DirectoryPages.createEditForm(person))
        .send(request, response);
  }

  static void updatePerson(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    PersonRDG person = PersonRDG.find(form.number("id")).orElse(null);
    if (person != null) {
      try {
        copyFields(form, person);
      } catch (Refusal error) {
        DirectoryPages.createRejectionPage(
                EDIT_TITLE, DirectoryPages.createEditForm(person), form, error)
            .send(request, response);
        return;
      }
    }
    if (person == null || person.update() == 0) {
      // The row is gone, so the user can keep the input only by adding the person again.
      createRejectedAddPage(form, createNotFoundError()).send(request, response);
    } else {
      redirectToList("Updated", person).send(request, response);
    }
  }

  static void deletePerson(HttpServletRequest request, HttpServletResponse response)
      throws SQLException {
    PersonRDG person = findPerson(Form.of(request));
    if (person.delete() == 0) {
      throw createNotFoundError();
    }
    redirectToList("Deleted", person).send(request, response);
  }

  private static PersonRDG findPerson(Form form) throws SQLException {
    return PersonRDG.find(form.number("id")).orElseThrow(EditHandlers::createNotFoundError);
  }

  private static void copyFields(Form form, PersonRDG person) {
    person.setFirstName(form.text("firstName", DirectoryPages.MAX_NAME_LENGTH));
    person.setLastName(form.text("lastName", DirectoryPages.MAX_NAME_LENGTH));
    person.setPhone(form.optionalText("phone", DirectoryPages.MAX_PHONE_LENGTH).orElse(null));
    boolean hasBirthYear =
        form.optionalText("birthYear", DirectoryPages.MAX_YEAR_LENGTH).isPresent();
    person.setBirthYear(hasBirthYear ? form.number("birthYear", 0, MAX_YEAR) : null);
  }

  private static Page createRejectedAddPage(Form form, Refusal error) {
    return DirectoryPages.createRejectionPage(
        ADD_TITLE, DirectoryPages.createAddForm(), form, error);
  }

  private static Redirect redirectToList(String verb, PersonRDG person) {
    return Redirect.to("/")
        .with(Notice.saved(verb + " " + DirectoryPages.formatFullName(person) + "."));
  }

  private static Refusal createNotFoundError() {
    return Refusal.notFound("That person is not in the directory. Someone may have deleted them.");
  }
}
