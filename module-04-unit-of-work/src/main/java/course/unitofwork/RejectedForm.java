package course.unitofwork;

import jakarta.servlet.http.HttpServletRequest;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Page;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;

/**
 * The form of a request that adds, edits or deletes a person, for showing it again with the user's
 * input.
 */
record RejectedForm(DataSource dataSource, Form submitted, boolean isNewPerson) {
  private static final String ATTRIBUTE = RejectedForm.class.getName();

  /** Returns the form that {@link #attachTo} stored in {@code request}, or empty. */
  static Optional<RejectedForm> findIn(HttpServletRequest request) {
    return Optional.ofNullable((RejectedForm) request.getAttribute(ATTRIBUTE));
  }

  /**
   * Stores this form in {@code request}, because a conflict is detected only after the script has
   * returned.
   */
  void attachTo(HttpServletRequest request) {
    request.setAttribute(ATTRIBUTE, this);
  }

  /** Returns the form exactly as it was submitted, below the message of {@code error}. */
  Page renderError(Refusal error) {
    PostForm form =
        isNewPerson
            ? DirectoryPages.createAddForm()
            : DirectoryPages.createEditForm(new Person(0, 0, "", false), List.of());
    return new Page("Not saved")
        .status(error.status())
        .add(form.createErrorNotice(error))
        .add(form.restore(submitted));
  }

  /**
   * Adds the stored values to {@code page}, and a form that has the user's changes on top of them.
   */
  Page addTo(Page page) throws SQLException {
    // The request's Identity Map holds the rejected changes, so these reads bypass it.
    Optional<Person> stored =
        isNewPerson
            ? Optional.empty()
            : PersonMapper.selectById(dataSource, submitted.number("id"));
    if (stored.isEmpty()) {
      return page.add(
              Part.text("This person is not in the directory. You can add them with your input."))
          .add(DirectoryPages.createAddForm().refill(submitted));
    }
    Person person = stored.get();
    List<Address> addresses = AddressMapper.selectOf(dataSource, person.getId());
    String values =
        addresses.stream()
            .map(address -> "; " + address.getLabel() + ": " + address.getStreet())
            .collect(Collectors.joining());
    return page.add(
            Part.text(
                "Stored now: "
                    + person.getName()
                    + values
                    + ". The form has your changes on top of that."))
        .add(DirectoryPages.createEditForm(person, addresses).refillEdits(submitted));
  }
}
