package course.optimistic;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;

/**
 * Request handlers for the form with all phone numbers, which uses {@link PersonBatch} and {@link
 * Retry}.
 */
final class PhonePages {
  private PhonePages() {}

  static void showPhones(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Pages.titled("Phones")
        .add(createForm(PersonRDG.findAll()))
        .add(new PostForm("/phones/normalize").button("Normalize the stored numbers"))
        .send(request, response);
  }

  static void updatePhones(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    List<PersonRDG> people;
    try {
      people = readSubmittedPeople(form);
    } catch (Refusal error) {
      PostForm restored = createForm(PersonRDG.findAll()).restore(form);
      Pages.titled("Phones")
          .status(error.status())
          .add(restored.createErrorNotice(error))
          .add(restored)
          .send(request, response);
      return;
    }
    try {
      PersonBatch.saveAll(people);
    } catch (StaleRowsException conflict) {
      if (!areAlreadyStored(people)) {
        createConflictPage(form, people, conflict.ids()).status(409).send(request, response);
        return;
      }
    }
    Redirect.to("/").with(Notice.saved("All phone numbers.")).send(request, response);
  }

  static void normalizePhones(HttpServletRequest request, HttpServletResponse response)
      throws SQLException {
    try {
      for (PersonRDG person : PersonRDG.findAll()) {
        if (!normalizePhone(person.getDetails()).equals(person.getDetails())) {
          Retry.change(person.getId(), PhonePages::normalizePhone);
        }
      }
    } catch (LostUpdateException conflict) {
      throw new Refusal(409, "Nothing was normalized. " + conflict.getMessage());
    }
    Redirect.to("/").with(Notice.saved("The numbers are normalized.")).send(request, response);
  }

  private static Details normalizePhone(Details details) {
    return details.with(Field.PHONE, details.phone().replaceAll("[ ./-]+", "-"));
  }

  private static PostForm createForm(List<PersonRDG> people) {
    PostForm form = new PostForm("/phones").button("Save all");
    for (PersonRDG person : people) {
      long id = person.getId();
      Details details = person.getDetails();
      form.hidden("id", id)
          .hidden("version." + id, person.getVersion())
          .optionalText("phone." + id, details.fullName(), details.phone(), Field.MAX_LENGTH);
    }
    return form.includeOriginals();
  }

  private static List<PersonRDG> readSubmittedPeople(Form form) throws SQLException {
    List<PersonRDG> people = new ArrayList<>();
    for (long id : new TreeSet<>(form.numbers("id"))) {
      long version = form.number("version." + id);
      String phone = form.optionalText("phone." + id, Field.MAX_LENGTH).orElse("");
      Details stored = PersonRDG.find(id).map(PersonRDG::getDetails).orElse(Details.BLANK);
      people.add(new PersonRDG(id, version, stored.with(Field.PHONE, phone)));
    }
    if (people.isEmpty()) {
      throw Refusal.badField("id", "is missing");
    }
    return people;
  }

  private static boolean areAlreadyStored(List<PersonRDG> people) throws SQLException {
    for (PersonRDG person : people) {
      if (!RepeatedSaveFilter.isAlreadyStored(
          person.getId(), person.getVersion(), person.getDetails())) {
        return false;
      }
    }
    return true;
  }

  /**
   * Reports the stale rows, and shows the numbers that the user edited on top of the stored ones.
   */
  private static Page createConflictPage(
      Form form, List<PersonRDG> submittedPeople, List<Long> staleIds) throws SQLException {
    StringBuilder message = new StringBuilder("Nothing was saved.");
    List<PersonRDG> displayedPeople = new ArrayList<>();
    for (PersonRDG person : submittedPeople) {
      Optional<PersonRDG> stored = PersonRDG.find(person.getId());
      if (stored.isEmpty()) {
        message.append(
            " Person %d has been deleted (you sent \"%s\")."
                .formatted(person.getId(), person.getDetails().phone()));
      } else if (staleIds.contains(person.getId())) {
        message.append(" Someone has saved %s.".formatted(stored.get().getDetails()));
        displayedPeople.add(stored.get());
      } else {
        // The message reports no change to this row, so the form must not claim a newer version.
        displayedPeople.add(
            new PersonRDG(person.getId(), person.getVersion(), stored.get().getDetails()));
      }
    }
    return Pages.titled("Phones")
        .add(Notice.conflict(message.toString()))
        .add(createForm(displayedPeople).refillEdits(form));
  }
}
