package course.optimistic;

import java.sql.SQLException;
import lockstep.support.Refusal;
import lockstep.support.page.Page;

/** Helpers that the pages of the application share. */
final class Pages {
  private Pages() {}

  /** Creates an empty page with {@code title} and the menu. */
  static Page titled(String title) {
    return new Page(title)
        .link("People", "/")
        .link("Add", "/add")
        .link("Phones", "/phones")
        .link("Addresses", "/addresses");
  }

  /** Reads the person as stored now, or ends the request with status 404. */
  static PersonRDG personOr404(long id) throws SQLException {
    return PersonRDG.find(id)
        .orElseThrow(() -> Refusal.notFound("There is no person with the id " + id + "."));
  }
}
