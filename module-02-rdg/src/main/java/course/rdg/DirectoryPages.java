package course.rdg;

import java.util.List;
import java.util.Objects;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Link;
import lockstep.support.page.Page;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** Builds the pages of the application. */
final class DirectoryPages {
  static final int MAX_NAME_LENGTH = 40;
  static final int MAX_PHONE_LENGTH = 20;
  static final int MAX_YEAR_LENGTH = 4;
  static final String ADD_TITLE = "New person";
  static final String EDIT_TITLE = "Edit";
  static final String SEARCH_TITLE = "Search";

  private DirectoryPages() {}

  static Page createListPage(List<PersonRDG> people) {
    return createPage("Directory").add(createTable(people));
  }

  static PostForm createAddForm() {
    return addFields(new PostForm("/add"), new PersonRDG("", ""));
  }

  static PostForm createEditForm(PersonRDG person) {
    return addFields(new PostForm("/edit").hidden("id", person.id()), person);
  }

  static PostForm createSearchForm(String text) {
    return new PostForm("/search")
        .text("text", "Look for", text, MAX_NAME_LENGTH)
        .button("Start of last name")
        .button("First name", "/search/first-name")
        .button("Phone", "/search/phone");
  }

  /** Returns a page with the message of {@code error}, and {@code form} with the user's input. */
  static Page createRejectionPage(String title, PostForm form, Form submitted, Refusal error) {
    return createPage(title)
        .status(error.status())
        .add(form.createErrorNotice(error))
        .add(form.refill(submitted));
  }

  static Page createSearchPage(String text) {
    return createPage(SEARCH_TITLE).add(createSearchForm(text));
  }

  static Page createSearchResultPage(String text, List<PersonRDG> matches) {
    return createSearchPage(text).add(createTable(matches));
  }

  static Page createPhoneListPage(PhoneList list) {
    return createPage("Phones")
        .add(
            new Table("List", "People")
                .row("With a phone", String.join(", ", list.withPhone()))
                .row("Without a phone", String.join(", ", list.withoutPhone())));
  }

  static String formatFullName(PersonRDG person) {
    return person.firstName() + " " + person.lastName();
  }

  static Page createPage(String title) {
    return new Page(title)
        .link("People", "/")
        .link("Add", "/add")
        .link("Search", "/search")
        .link("Phones", "/phones");
  }

  private static Part createTable(List<PersonRDG> people) {
    if (people.isEmpty()) {
      return Part.text("Nobody found.");
    }
    Table table = new Table("Name", "Phone", "Born");
    for (PersonRDG person : people) {
      table.row(
          formatFullName(person),
          person.phone(),
          person.birthYear(),
          new Link("Edit", "/edit?id=" + person.id()),
          new PostForm("/delete").hidden("id", person.id()).button("Delete"));
    }
    return table;
  }

  private static PostForm addFields(PostForm form, PersonRDG person) {
    return form.text("firstName", "First name", person.firstName(), MAX_NAME_LENGTH)
        .text("lastName", "Last name", person.lastName(), MAX_NAME_LENGTH)
        .optionalText("phone", "Phone", person.phone(), MAX_PHONE_LENGTH)
        .optionalText(
            "birthYear", "Born", Objects.toString(person.birthYear(), ""), MAX_YEAR_LENGTH)
        .button("Save")
        .link("Cancel", "/");
  }
}
