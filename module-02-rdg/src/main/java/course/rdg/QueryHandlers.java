package course.rdg;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Page;

/** Handlers of the read-only requests. */
final class QueryHandlers {
  private QueryHandlers() {}

  static void listPeople(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    DirectoryPages.createListPage(PersonRDG.findAll()).send(request, response);
  }

  static void showSearchForm(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    DirectoryPages.createSearchPage("").send(request, response);
  }

  static void searchByLastName(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    runSearch(request, NameSearch::findByStartOfLastName).send(request, response);
  }

  static void searchByFirstName(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    runSearch(request, PersonRDG::findByFirstName).send(request, response);
  }

  static void searchByPhone(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    runSearch(request, phone -> PhoneLookup.findOwner(phone).stream().toList())
        .send(request, response);
  }

  static void showPhoneList(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    DirectoryPages.createPhoneListPage(Snapshot.read(PhoneList::load)).send(request, response);
  }

  private static Page runSearch(HttpServletRequest request, PersonFinder finder)
      throws SQLException {
    Form form = Form.of(request);
    try {
      String text = form.text("text", DirectoryPages.MAX_NAME_LENGTH);
      return DirectoryPages.createSearchResultPage(text, finder.findPeople(text));
    } catch (Refusal error) {
      return DirectoryPages.createRejectionPage(
          DirectoryPages.SEARCH_TITLE, DirectoryPages.createSearchForm(""), form, error);
    }
  }

  private interface PersonFinder {
    List<PersonRDG> findPeople(String text) throws SQLException;
  }
}
