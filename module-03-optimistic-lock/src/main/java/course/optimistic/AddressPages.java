package course.optimistic;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;

/** Request handlers for the page that has one form per {@link AddressRDG}. */
final class AddressPages {
  private AddressPages() {}

  static void showAddresses(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Page page = Pages.titled("Addresses");
    AddressRDG.findAll().forEach(address -> page.add(createForm(address)));
    page.send(request, response);
  }

  static void updateAddress(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    AddressRDG address = new AddressRDG(form.number("id"), form.number("token"), "", "");
    try {
      address.moveTo(form.text("street", Field.MAX_LENGTH), form.text("city", Field.MAX_LENGTH));
      address.update();
    } catch (Refusal error) {
      PostForm restored = createForm(address).restore(form);
      Pages.titled("Not saved")
          .status(error.status())
          .add(restored.createErrorNotice(error))
          .add(restored)
          .send(request, response);
      return;
    } catch (LostUpdateException conflict) {
      AddressRDG stored =
          AddressRDG.findAll().stream()
              .filter(row -> row.getId() == address.getId())
              .findFirst()
              .orElseThrow(
                  () ->
                      new Refusal(
                          409,
                          "Someone has deleted this address. You sent: " + formatAddress(address)));
      // A form that was sent twice finds its own values, and then there is nothing to resolve.
      if (!stored.getStreet().equals(address.getStreet())
          || !stored.getCity().equals(address.getCity())) {
        String message =
            "Someone else has changed this address to: %s. The form has your changes on top of theirs."
                .formatted(formatAddress(stored));
        Pages.titled("Not saved")
            .status(409)
            .add(Notice.conflict(message))
            .add(createForm(stored).refillEdits(form))
            .send(request, response);
        return;
      }
    }
    Redirect.to("/addresses").with(Notice.saved(formatAddress(address))).send(request, response);
  }

  private static PostForm createForm(AddressRDG address) {
    return new PostForm("/addresses")
        .hidden("id", address.getId())
        .hidden("token", address.getToken())
        .text("street", "Street", address.getStreet(), Field.MAX_LENGTH)
        .text("city", "City", address.getCity(), Field.MAX_LENGTH)
        .includeOriginals()
        .button("Save address " + address.getId());
  }

  private static String formatAddress(AddressRDG address) {
    return address.getStreet() + ", " + address.getCity();
  }
}
