package course.jpa;

import static course.jpa.FormActions.MAX_TEXT_LENGTH;
import static course.jpa.FormActions.createCommandAction;
import static course.jpa.FormActions.createPage;
import static course.jpa.FormActions.createViewAction;
import static course.jpa.FormActions.redirectAsSaved;
import static course.jpa.FormActions.requireAccepted;

import jakarta.persistence.EntityManager;
import java.util.function.Consumer;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Link;
import lockstep.support.page.Page;
import lockstep.support.page.PostForm;
import lockstep.support.page.Table;

/** The addresses of one person (exercises 6.4 and 6.5). */
final class AddressController {
  private static final int MAX_LABEL_LENGTH = 20;

  private final EntityManager entityManager;
  private final AddressEditor editor;
  private final PersonAddresses addresses;

  AddressController(JpaApplication application) {
    entityManager = application.getBean(EntityManager.class);
    editor = application.getBean(AddressEditor.class);
    addresses = application.getBean(PersonAddresses.class);
  }

  void addRoutes(Routes routes) {
    routes.get("/addresses", createViewAction(query -> renderAddresses(query.number("id"))));
    routes.get("/address", createViewAction(query -> renderAddress(query.number("id"))));
    routes.post("/add-address", createAddressAction(this::addAddress));
    routes.post("/remove-address", createAddressAction(this::removeAddress));
    routes.post("/correct-address", createAddressAction(this::correctAddress));
    routes.post(
        "/replace-address",
        createAddressAction(
            form -> editor.replace(form.number("personId"), readLabel(form), readStreet(form))));
  }

  private Page renderAddresses(long personId) {
    Person person = entityManager.find(Person.class, personId);
    if (person == null) {
      throw Refusal.notFound("There is no person " + personId + ".");
    }
    Table table = new Table("Label", "Street");
    for (Address address :
        entityManager
            .createQuery(
                "select a from Address a where a.personId = :id order by a.label", Address.class)
            .setParameter("id", personId)
            .getResultList()) {
      table.row(
          new Link(address.getLabel(), "/address?id=" + address.getId()),
          address.getStreet(),
          createAddressForm("/remove-address", address).button("Remove"));
    }
    return createPage("Addresses of " + person.getName())
        .add(table)
        .add(
            new PostForm("/add-address")
                .hidden("personId", personId)
                .text("label", "Label", null, MAX_LABEL_LENGTH)
                .text("street", "Street", null, MAX_TEXT_LENGTH)
                .button("Add"));
  }

  private Page renderAddress(long id) {
    Address address = entityManager.find(Address.class, id);
    if (address == null) {
      throw Refusal.notFound("There is no address " + id + ".");
    }
    return createPage("Edit an address")
        .add(
            createAddressForm("/correct-address", address)
                .text("street", "Street", address.getStreet(), MAX_TEXT_LENGTH)
                .button("Correct")
                .button("Replace", "/replace-address")
                .link("Cancel", "/addresses?id=" + address.getPersonId()));
  }

  private void addAddress(Form form) {
    requireAccepted(
        addresses.add(form.number("personId"), readLabel(form), readStreet(form)),
        "A person can have at most three addresses. Nothing is stored.");
  }

  private void removeAddress(Form form) {
    requireAccepted(
        addresses.remove(form.number("personId"), readLabel(form)),
        "The address is the person's last one, or it is already removed. Nothing is stored.");
  }

  private void correctAddress(Form form) {
    requireAccepted(
        editor.changeStreet(form.number("id"), readStreet(form)),
        "Another address of this person has that street. Nothing is stored.");
  }

  private static Routes.Action createAddressAction(Consumer<Form> change) {
    return createCommandAction(
        form -> {
          long personId = form.number("personId");
          change.accept(form);
          return redirectAsSaved("/addresses?id=" + personId, "Your change is stored.");
        });
  }

  private static PostForm createAddressForm(String path, Address address) {
    return new PostForm(path)
        .hidden("id", address.getId())
        .hidden("personId", address.getPersonId())
        .hidden("label", address.getLabel());
  }

  private static String readLabel(Form form) {
    return form.text("label", MAX_LABEL_LENGTH);
  }

  private static String readStreet(Form form) {
    return form.text("street", MAX_TEXT_LENGTH);
  }
}
