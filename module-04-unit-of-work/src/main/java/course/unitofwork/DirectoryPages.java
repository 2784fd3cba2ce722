package course.unitofwork;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lockstep.support.Refusal;
import lockstep.support.page.Link;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** The application's views. They read and render data, and contain no business logic. */
record DirectoryPages(Finder finder) {
  static final List<String> LABELS = List.of("Home", "Work");
  static final int MAX_LENGTH = 60;

  Page renderDirectory() throws SQLException {
    Table table = new Table("Name", "Version", "Duty");
    for (Person person : finder.people()) {
      Link name = new Link(person.getName(), "/edit?id=" + person.getId());
      if (person.isOnCall()) {
        table.row(
            name,
            person.getVersion(),
            "on call",
            createPersonForm(person, "/off-call").button("Go off call"),
            new Link("Hand over", "/hand-over?id=" + person.getId()));
      } else {
        table.row(
            name,
            person.getVersion(),
            "",
            createPersonForm(person, "/on-call").button("Go on call"),
            "");
      }
    }
    return new Page("Directory").link("Add a person", "/add").add(table);
  }

  Page renderAddForm() {
    return new Page("Add a person").add(createAddForm());
  }

  Page renderEditForm(long id) throws SQLException {
    // The version is read before the addresses, so it can never be newer than they are.
    Person person = getPerson(id);
    return new Page("Edit a person").add(createEditForm(person, finder.addressesOf(id)));
  }

  static PostForm createAddForm() {
    return addFields(new PostForm("/add"), "", Map.of()).button("Add").link("Cancel", "/");
  }

  static PostForm createEditForm(Person person, List<Address> addresses) {
    Map<String, String> streets =
        addresses.stream().collect(Collectors.toMap(Address::getLabel, Address::getStreet));
    return addFields(createPersonForm(person, "/edit"), person.getName(), streets)
        .includeOriginals()
        .button("Save")
        .button("Delete", "/delete")
        .link("Cancel", "/");
  }

  Page renderHandOverForm(long id) throws SQLException {
    Person from = getPerson(id);
    Table table = new Table("Who takes over?");
    for (Person to : finder.people()) {
      if (!to.isOnCall()) {
        PostForm form =
            createPersonForm(from, "/hand-over")
                .hidden("toId", to.getId())
                .hidden("toVersion", to.getVersion());
        table.row(to.getName(), form.button("Choose"));
      }
    }
    return new Page("Relieve " + from.getName()).add(table).add(new Link("Cancel", "/"));
  }

  private Person getPerson(long id) throws SQLException {
    return finder.person(id).orElseThrow(() -> Refusal.notFound("There is no person " + id + "."));
  }

  private static PostForm createPersonForm(Person person, String path) {
    return new PostForm(path).hidden("id", person.getId()).hidden("version", person.getVersion());
  }

  private static PostForm addFields(PostForm form, String name, Map<String, String> streets) {
    form.text("name", "Name", name, MAX_LENGTH);
    LABELS.forEach(label -> form.optionalText(label, label, streets.get(label), MAX_LENGTH));
    return form;
  }
}
