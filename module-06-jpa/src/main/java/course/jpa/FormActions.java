package course.jpa;

import jakarta.persistence.EntityNotFoundException;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PessimisticLockException;
import jakarta.servlet.http.HttpServletResponse;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.Routes;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Redirect;
import org.hibernate.exception.ConstraintViolationException;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.dao.DataIntegrityViolationException;

/** Adapts views and commands to routes, and turns the frameworks' exceptions into responses. */
final class FormActions {
  static final int MAX_TEXT_LENGTH = 60;

  /** Renders a page. Its queries run outside a transaction, so its entities are detached. */
  @FunctionalInterface
  interface View {
    Page render(Form query);
  }

  /** Makes a change, and returns where the user goes next. */
  @FunctionalInterface
  interface Command {
    Redirect run(Form form);
  }

  private FormActions() {}

  static Page createPage(String title) {
    return new Page(title)
        .link("People", "/")
        .link("Departments", "/departments")
        .link("Resources", "/resources");
  }

  static Redirect redirectAsSaved(String path, String text) {
    return Redirect.to(path).with(Notice.saved(text));
  }

  static Routes.Action createViewAction(View view) {
    return (request, response) -> view.render(Form.of(request)).send(request, response);
  }

  static Routes.Action createCommandAction(Command command) {
    return createCommandAction(command, form -> createConflictPage());
  }

  /** Responds with {@code conflictView} if another user has changed the same row first. */
  static Routes.Action createCommandAction(Command command, View conflictView) {
    return (request, response) -> {
      Form form = Form.of(request);
      try {
        command.run(form).send(request, response);
      } catch (OptimisticLockException | PessimisticLockException | ConcurrencyFailureException e) {
        conflictView.render(form).send(request, response);
      } catch (EntityNotFoundException e) {
        throw Refusal.notFound(String.valueOf(e.getMessage()));
      } catch (ConstraintViolationException | DataIntegrityViolationException e) {
        throw new Refusal(
            HttpServletResponse.SC_CONFLICT,
            "A constraint of the database rejects this change, such as one address for each label. Nothing is stored.");
      }
    };
  }

  static Page createConflictPage() {
    return createPage("Not saved")
        .status(HttpServletResponse.SC_CONFLICT)
        .add(
            Notice.conflict(
                "Someone else changed or deleted this first. None of your change is stored."));
  }

  /** Ends the request with status 422 and {@code reason}, unless {@code isAccepted} is true. */
  static void requireAccepted(boolean isAccepted, String reason) {
    if (!isAccepted) {
      throw new Refusal(422, reason);
    }
  }
}
