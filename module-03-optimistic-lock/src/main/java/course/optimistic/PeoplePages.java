package course.optimistic;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;

/** Lists and adds people. Neither operation overwrites a row, so neither needs a lock. */
final class PeoplePages {
  private PeoplePages() {}

  static void listPeople(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Table table = new Table("Name", "Phone", "Version");
    for (PersonRDG person : PersonRDG.findAll()) {
      table.row(
          person.getDetails().fullName(),
          person.getDetails().phone(),
          person.getVersion(),
          new Link("Edit", "/edit?id=" + person.getId()),
          new Link("Delete", "/delete?id=" + person.getId()));
    }
    Pages.titled("Directory").add(table).send(request, response);
  }

  static void showAddForm(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    PostForm form = new PostForm("/add").button("Add").link("Cancel", "/");
    PersonForm.addInputs(form, Details.BLANK);
    Pages.titled("Add a person").add(form).send(request, response);
  }

  static void addPerson(HttpServletRequest request, HttpServletResponse response)
      throws SQLException {
    PersonRDG person = PersonRDG.insert(PersonForm.submitted(Form.of(request)));
    Redirect.to("/").with(Notice.saved("Added " + person.getDetails())).send(request, response);
  }
}
