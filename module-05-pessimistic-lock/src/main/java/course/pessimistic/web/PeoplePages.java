package course.pessimistic.web;

import course.pessimistic.locks.LockedException;
import course.pessimistic.locks.Processes;
import course.pessimistic.people.FormLocks;
import course.pessimistic.people.LockLostException;
import course.pessimistic.people.LockingPersonMapper;
import course.pessimistic.people.Person;
import course.pessimistic.people.PersonMapper;
import course.pessimistic.sql.Transactions;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import javax.sql.DataSource;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Part;
import lockstep.support.page.PostForm;
import lockstep.support.page.Redirect;
import lockstep.support.page.Table;
import lockstep.support.page.Templates;

/**
 * The directory's pages. Each opened form is a separate process, whose id is sent in a hidden
 * field. That process acquires the lock only once, so a form that has lost its lock cannot
 * reacquire it and save stale data.
 */
public final class PeoplePages {
  private static final int MAX_NAME_LENGTH = 40;
  private static final long NO_PROCESS = 0;

  private final DataSource database;
  private final FormLocks locks;
  private final Processes processes;
  private final FormLeases leases;
  private final Templates templates;

  public PeoplePages(DataSource database, FormLocks locks, Clock clock, Templates templates) {
    this.database = database;
    this.locks = locks;
    this.processes = new Processes(database);
    this.leases = new FormLeases(database, clock);
    this.templates = templates;
  }

  public void install(Routes routes) {
    routes.get(
        "/", (request, response) -> renderPeople(request.getRemoteUser()).send(request, response));
    routes.get(
        "/people/edit",
        (request, response) -> renderEditPage(Form.of(request)).send(request, response));
    routes.post(
        "/people/open", (request, response) -> openForm(request, response, Optional.empty()));
    routes.post("/people/reopen", handleRejection(this::reopenForm));
    routes.post("/people/renew", handleRejection(this::renewLease));
    routes.post("/people/save", handleRejection(this::saveForm));
    routes.post("/people/cancel", this::cancelForm);
  }

  private Page renderPeople(String user) throws SQLException {
    Map<Long, FormLeases.Lease> leasesByPerson = leases.findAll();
    Table table = new Table("Person", "Form opened by");
    for (Person person : Transactions.call(database, PersonMapper::all)) {
      FormLeases.Lease lease = leasesByPerson.get(person.id());
      PostForm buttons = new PostForm("/people/open").hidden("id", person.id()).button("Edit");
      if (lease != null && isOwnedBy(user, lease.processId())) {
        buttons.hidden("process", lease.processId()).button("Release", "/people/cancel");
      }
      table.row(
          person.fullName(),
          lease == null ? null : templates.part("lease.jte", Map.of("lease", lease)),
          buttons);
    }
    return NavigationMenu.createPage("People").add(table);
  }

  // The names come from the query, so that a reload neither takes a lock nor reads without one.
  private Page renderEditPage(Form query) throws SQLException {
    long processId = query.number("process");
    return NavigationMenu.createPage("Edit")
        .add(createEditForm(query))
        .add(
            Part.text(
                leases
                    .find(query.number("id"))
                    .filter(lease -> lease.processId() == processId)
                    .map(lease -> "Your lease " + lease.formatEnd() + ".")
                    .orElse("This form no longer holds its lock.")));
  }

  private void openForm(
      HttpServletRequest request, HttpServletResponse response, Optional<Person> typed)
      throws SQLException, IOException {
    long id = Form.of(request).number("id");
    long processId = processes.start(request.getRemoteUser(), Processes.Program.FORM);
    try {
      Optional<Person> stored = new LockingPersonMapper(database, locks, processId).find(id);
      if (stored.isEmpty()) {
        processes.remove(processId);
        throw Refusal.notFound("There is no person " + id + ".");
      }
      Redirect redirect = redirectToEditPage(typed.orElse(stored.get()), processId);
      if (typed.isPresent()) {
        redirect =
            redirect.with(
                Notice.info(
                    "The stored name is "
                        + stored.get().fullName()
                        + ". Save replaces it with what you typed."));
      }
      redirect.send(request, response);
    } catch (LockedException e) {
      processes.remove(processId);
      renderDenial(request, e.holder()).send(request, response);
    }
  }

  private void reopenForm(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, IOException {
    Form form = Form.of(request);
    Optional<Person> typed =
        form.has("firstName") ? Optional.of(readDraft(form)) : Optional.empty();
    closeForm(request);
    openForm(request, response, typed);
  }

  private void renewLease(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, LockLostException {
    Person draft = readDraft(Form.of(request));
    long processId = requireOwnProcessId(request);
    locks.renew(draft.id(), processId);
    redirectToEditPage(draft, processId)
        .with(Notice.info("The lease is renewed."))
        .send(request, response);
  }

  private void saveForm(HttpServletRequest request, HttpServletResponse response)
      throws SQLException, LockLostException {
    Form form = Form.of(request);
    Person submitted =
        new Person(
            form.number("id"),
            form.text("firstName", MAX_NAME_LENGTH),
            form.text("lastName", MAX_NAME_LENGTH));
    try {
      new LockingPersonMapper(database, locks, requireOwnProcessId(request)).update(submitted);
    } catch (LockLostException e) {
      // After a double click, the first request has stored these values and released the lock.
      Optional<Person> stored =
          Transactions.call(database, connection -> PersonMapper.find(connection, submitted.id()));
      if (!stored.equals(Optional.of(submitted))) {
        throw e;
      }
    }
    closeForm(request);
    Redirect.to("/").with(Notice.saved(submitted.fullName())).send(request, response);
  }

  private void cancelForm(HttpServletRequest request, HttpServletResponse response)
      throws SQLException {
    closeForm(request);
    Redirect.to("/").send(request, response);
  }

  /** Returns an action that runs {@code action}, and shows the form again if it is rejected. */
  private Routes.Action handleRejection(Routes.Action action) {
    return (request, response) -> {
      try {
        action.handle(request, response);
      } catch (LockLostException e) {
        closeForm(request);
        renderLostLock(Form.of(request)).send(request, response);
      } catch (Refusal error) {
        PostForm form = createEditForm(Form.of(request));
        NavigationMenu.createPage("Not saved")
            .status(error.status())
            .add(form.createErrorNotice(error))
            .add(form)
            .send(request, response);
      }
    };
  }

  private Page renderDenial(HttpServletRequest request, long holder) throws SQLException {
    Form form = Form.of(request);
    String leaseEnd =
        leases
            .find(form.number("id"))
            .filter(lease -> lease.processId() == holder)
            .map(lease -> " The lease " + lease.formatEnd() + ".")
            .orElse("");
    boolean isOwnLock = isOwnedBy(request.getRemoteUser(), holder);
    return NavigationMenu.createPage("Not opened")
        .status(MapRouter.SC_LOCKED)
        .add(Notice.locked(processes.describe(holder) + " has this form open." + leaseEnd))
        .add(
            createForm("/people/reopen", form, isOwnLock ? holder : NO_PROCESS)
                .button(isOwnLock ? "Close that form and open this one" : "Try again"));
  }

  private Page renderLostLock(Form form) throws SQLException {
    String currentHolder =
        leases
            .find(form.number("id"))
            .filter(lease -> !lease.expired())
            .map(
                lease -> " " + lease.holder() + " has it now. The lease " + lease.formatEnd() + ".")
            .orElse("");
    return NavigationMenu.createPage("Not saved")
        .status(HttpServletResponse.SC_CONFLICT)
        .add(Notice.conflict("This form no longer holds its lock." + currentHolder))
        .add(
            createForm("/people/reopen", form, NO_PROCESS)
                .button("Open again")
                .link("Cancel", "/"));
  }

  private static PostForm createEditForm(Form values) {
    return createForm("/people/save", values, values.number("process"))
        .button("Save")
        .button("Keep editing", "/people/renew")
        .button("Cancel", "/people/cancel");
  }

  private static PostForm createForm(String path, Form values, long processId) {
    PostForm form =
        new PostForm(path).hidden("id", values.number("id")).hidden("process", processId);
    if (values.has("firstName") || values.has("lastName")) {
      form.text("firstName", "First name", null, MAX_NAME_LENGTH)
          .text("lastName", "Last name", null, MAX_NAME_LENGTH);
    }
    return form.refill(values);
  }

  private static Redirect redirectToEditPage(Person person, long processId) {
    return Redirect.to(
        "/people/edit?id=%s&process=%s&firstName=%s&lastName=%s"
            .formatted(
                person.id(),
                processId,
                URLEncoder.encode(person.firstName(), StandardCharsets.UTF_8),
                URLEncoder.encode(person.lastName(), StandardCharsets.UTF_8)));
  }

  /** Reads a form that is not being saved yet, so its names may be empty. */
  private static Person readDraft(Form form) {
    return new Person(
        form.number("id"),
        form.optionalText("firstName", MAX_NAME_LENGTH).orElse(""),
        form.optionalText("lastName", MAX_NAME_LENGTH).orElse(""));
  }

  private void closeForm(HttpServletRequest request) throws SQLException {
    Form form = Form.of(request);
    long processId = form.number("process");
    if (isOwnedBy(request.getRemoteUser(), processId)) {
      locks.release(form.number("id"), processId);
      processes.remove(processId);
    }
  }

  private long requireOwnProcessId(HttpServletRequest request)
      throws SQLException, LockLostException {
    Form form = Form.of(request);
    long processId = form.number("process");
    if (!isOwnedBy(request.getRemoteUser(), processId)) {
      throw new LockLostException(form.number("id"), processId);
    }
    return processId;
  }

  private boolean isOwnedBy(String user, long processId) throws SQLException {
    return processes
        .find(processId)
        .equals(Optional.of(new Processes.Living(processId, user, Processes.Program.FORM)));
  }
}
