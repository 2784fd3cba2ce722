package lockstep.stage.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/**
 * Tests double clicks and rejected forms in the applications of modules 03 and 04, with the
 * solutions.
 */
class FormSubmissionIT extends AbstractLectureBrowserTest {
  @Test
  void optimisticLockSendsFormOnceAndKeepsRejectedInput() throws Exception {
    startWithSolutions("3");
    alice
        .clickControl("Edit", "Lovelace")
        .fillField("First name", " ")
        .fillField("Phone", "555-0199")
        .clickControl("Save")
        .assertText("The field \"First name\" is empty.");
    bob.clickControl("Phones").fillField("Ada Lovelace", "555-0177");
    verifyLayout("03-invalid-input");

    alice
        .fillField("First name", "Augusta")
        .doubleClickButton("Save")
        .assertText("Saved", "Augusta Lovelace (555-0199)");
    bob.clickControl("Save all").assertText("Augusta Lovelace (555-0199)");
    verifyLayout("03-phones-conflict");
    bob.doubleClickButton("Save all").assertText("Saved", "555-0177");

    assertAddsOnce(
        () ->
            alice
                .clickControl("Add")
                .fillField("First name", "Mary")
                .fillField("Last name", "Jackson"));
  }

  @Test
  void unitOfWorkSendsFormOnceAndKeepsRejectedInput() throws Exception {
    startWithSolutions("4");
    bob.clickControl("Grace Hopper").fillField("Work", "Mark I Hall");
    alice
        .clickControl("Grace Hopper")
        .fillField("Name", "Grace Murray")
        .doubleClickButton("Save")
        .assertText("Saved");

    bob.clickControl("Save").assertText("Stored now: Grace Murray").assertHiddenField("version=2");
    verifyLayout("04-conflict-form");
    bob.doubleClickButton("Save").assertText("Saved", "Grace Murray");
    assertText("#tables", "Mark I Hall");

    assertAddsOnce(() -> alice.clickControl("Add a person").fillField("Name", "Mary Jackson"));
  }

  private void assertAddsOnce(Supplier<FrameDriver> fillAddForm) {
    FrameDriver pane = fillAddForm.get();
    // Both requests are attempted before the first response can replace the page.
    pane.locateBody()
        .evaluate(
            """
    body => {
      const form = body.querySelector('form');
      document.addEventListener('submit', event => {
        body.dataset.sent = Number(body.dataset.sent ?? 0) + !event.defaultPrevented;
        event.preventDefault();
      });
      form.requestSubmit();
      form.requestSubmit();
    }
    """);
    assertThat(pane.locateBody().getAttribute("data-sent")).isEqualTo("1");

    pane.openPath("/");
    fillAddForm.get().doubleClickButton("Add").openPath("/");
    assertThat(pane.locateBody().innerText()).containsOnlyOnce("Mary Jackson");
  }
}
