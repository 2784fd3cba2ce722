package course.identity;

import static course.identity.Directory.MAX_NAME_LENGTH;

import java.sql.SQLException;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;

/** Request handlers and pages for {@link Rooms}, {@link PersonRDG} and {@link Newcomers}. */
record PeoplePages(DataSource database) {
  private static final String EDIT_TITLE = "Edit a person";
  private static final String ADD_TITLE = "Add a person";
  private static final String MOVE_TITLE = "Move a room";

  void registerRoutes(Routes routes) {
    routes.get("/", (request, response) -> createListPage().send(request, response));
    routes.get(
        "/edit", (request, response) -> createEditPage(Form.of(request)).send(request, response));
    routes.post(
        "/edit",
        new FormAction(
            EDIT_TITLE, form -> createEditForm(form.number("id"), "", ""), this::updatePerson));
    routes.post(
        "/delete", (request, response) -> deletePerson(Form.of(request)).send(request, response));
    routes.get(
        "/add",
        (request, response) ->
            Directory.createPage(ADD_TITLE).add(createAddForm()).send(request, response));
    routes.post("/add", new FormAction(ADD_TITLE, form -> createAddForm(), this::addPerson));
    routes.get(
        "/move",
        (request, response) ->
            Directory.createPage(MOVE_TITLE).add(createMoveForm()).send(request, response));
    routes.post("/move", new FormAction(MOVE_TITLE, form -> createMoveForm(), this::moveOccupants));
  }

  private Page createListPage() throws SQLException {
    Table table = new Table("Id", "Name", "Room");
    for (PersonRDG person : PersonRDG.findAll(database)) {
      table.row(
          person.id(),
          formatFullName(person),
          person.room(),
          new Link("Edit", "/edit?id=" + person.id()),
          new PostForm("/delete").hidden("id", person.id()).button("Delete"));
    }
    return Directory.createPage("People").link("Add", "/add").link("Move", "/move").add(table);
  }

  private Page createEditPage(Form form) throws SQLException {
    PersonRDG person = findPerson(form);
    return Directory.createPage(EDIT_TITLE)
        .add(createEditForm(person.id(), person.firstName(), person.lastName()));
  }

  private static PostForm createEditForm(long id, String firstName, String lastName) {
    return new PostForm("/edit")
        .hidden("id", id)
        .text("firstName", "First name", firstName, MAX_NAME_LENGTH)
        .text("lastName", "Last name", lastName, MAX_NAME_LENGTH)
        .button("Save")
        .link("Cancel", "/");
  }

  private Redirect updatePerson(Form form) throws SQLException {
    PersonRDG person = findPerson(form);
    person.setFirstName(form.text("firstName", MAX_NAME_LENGTH));
    person.setLastName(form.text("lastName", MAX_NAME_LENGTH));
    person.update();
    return Redirect.to("/").with(Notice.saved(formatFullName(person)));
  }

  private Redirect deletePerson(Form form) throws SQLException {
    PersonRDG person = findPerson(form);
    person.delete();
    return Redirect.to("/").with(Notice.info("Deleted " + formatFullName(person) + "."));
  }

  private static PostForm createAddForm() {
    return new PostForm("/add")
        .text("firstName", "First name", "", MAX_NAME_LENGTH)
        .text("lastName", "Last name", "", MAX_NAME_LENGTH)
        .text("room", "Room", "", MAX_NAME_LENGTH)
        .button("Save")
        .link("Cancel", "/");
  }

  private Redirect addPerson(Form form) throws SQLException {
    String firstName = form.text("firstName", MAX_NAME_LENGTH);
    String lastName = form.text("lastName", MAX_NAME_LENGTH);
    long id = new Newcomers(database).add(firstName, lastName, form.text("room", MAX_NAME_LENGTH));
    return Redirect.to("/")
        .with(Notice.saved(firstName + " " + lastName + " has the id " + id + "."));
  }

  private static PostForm createMoveForm() {
    return new PostForm("/move")
        .text("from", "From", "", MAX_NAME_LENGTH)
        .text("to", "To", "", MAX_NAME_LENGTH)
        .button("Move everyone")
        .link("Cancel", "/");
  }

  private Redirect moveOccupants(Form form) throws SQLException {
    int movedCount =
        new Rooms(database)
            .move(form.text("from", MAX_NAME_LENGTH), form.text("to", MAX_NAME_LENGTH));
    return Redirect.to("/").with(Notice.info("People moved: " + movedCount));
  }

  private PersonRDG findPerson(Form form) throws SQLException {
    long id = form.number("id");
    return PersonRDG.find(database, id)
        .orElseThrow(() -> Refusal.notFound("Nobody has the id " + id + "."));
  }

  private static String formatFullName(PersonRDG person) {
    return person.firstName() + " " + person.lastName();
  }
}
