package course.jpa;

import static course.jpa.FormActions.MAX_TEXT_LENGTH;
import static course.jpa.FormActions.createCommandAction;
import static course.jpa.FormActions.createPage;
import static course.jpa.FormActions.createViewAction;
import static course.jpa.FormActions.redirectAsSaved;

import jakarta.persistence.EntityManager;
import java.util.List;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;

/** The list of people, their edit form (exercise 6.2), and the renaming of departments (6.3). */
final class PeopleController {
  private final EntityManager entityManager;
  private final PersonEditor editor;
  private final DepartmentRenamer renamer;

  PeopleController(JpaApplication application) {
    entityManager = application.getBean(EntityManager.class);
    editor = application.getBean(PersonEditor.class);
    renamer = application.getBean(DepartmentRenamer.class);
  }

  void addRoutes(Routes routes) {
    routes.get("/", createViewAction(query -> renderPeople()));
    routes.get("/edit", createViewAction(query -> renderEditForm(query.number("id"))));
    routes.post("/edit", createCommandAction(this::savePerson, this::renderConflict));
    routes.post("/delete", createCommandAction(this::deletePerson));
    routes.get("/departments", createViewAction(query -> renderDepartments()));
    routes.post("/departments", createCommandAction(this::renameDepartment));
  }

  private Page renderPeople() {
    Table table = new Table("Name", "Department", "Version");
    for (Person person :
        entityManager
            .createQuery("select p from Person p order by p.id", Person.class)
            .getResultList()) {
      table.row(
          new Link(person.getName(), "/edit?id=" + person.getId()),
          person.getDepartment(),
          person.getVersion(),
          new Link("Addresses", "/addresses?id=" + person.getId()));
    }
    return createPage("Directory").add(table);
  }

  private Page renderEditForm(long id) {
    Person person = entityManager.find(Person.class, id);
    if (person == null) {
      throw Refusal.notFound("There is no person " + id + ".");
    }
    return createPage("Edit a person").add(createEditForm(person));
  }

  /** Shows the stored person, with the fields that the user had edited filled in again. */
  private Page renderConflict(Form form) {
    Person stored = entityManager.find(Person.class, form.number("id"));
    Page page = FormActions.createConflictPage();
    if (stored == null) {
      PersonForm input = readPersonForm(form);
      return page.add(
          Notice.info(
              "The person is deleted. You had entered: %s, %s."
                  .formatted(input.name(), input.department())));
    }
    return page.add(
            Notice.info("Stored now: %s, %s.".formatted(stored.getName(), stored.getDepartment())))
        .add(createEditForm(stored).refillEdits(form));
  }

  private Page renderDepartments() {
    List<String> departments =
        entityManager
            .createQuery("select distinct p.department from Person p order by 1", String.class)
            .getResultList();
    return createPage("Rename a department")
        .add(
            new PostForm("/departments")
                .choice("oldName", "Department", departments, null)
                .text("newName", "New name", null, MAX_TEXT_LENGTH)
                .button("Rename"));
  }

  private Redirect savePerson(Form form) {
    long version = editor.save(readPersonForm(form));
    return redirectAsSaved("/", "Your change is stored as version " + version + ".");
  }

  private Redirect deletePerson(Form form) {
    editor.delete(form.number("id"), form.number("version"));
    return redirectAsSaved("/", "The person is deleted.");
  }

  private Redirect renameDepartment(Form form) {
    int personCount =
        renamer.rename(
            form.text("oldName", MAX_TEXT_LENGTH), form.text("newName", MAX_TEXT_LENGTH));
    return redirectAsSaved("/", "People in the renamed department: " + personCount + ".");
  }

  private static PersonForm readPersonForm(Form form) {
    return new PersonForm(
        form.number("id"),
        form.number("version"),
        form.text("name", MAX_TEXT_LENGTH),
        form.text("department", MAX_TEXT_LENGTH));
  }

  private static PostForm createEditForm(Person person) {
    return new PostForm("/edit")
        .hidden("id", person.getId())
        .hidden("version", person.getVersion())
        .text("name", "Name", person.getName(), MAX_TEXT_LENGTH)
        .text("department", "Department", person.getDepartment(), MAX_TEXT_LENGTH)
        .includeOriginals()
        .button("Save")
        .button("Delete", "/delete")
        .link("Cancel", "/");
  }
}
