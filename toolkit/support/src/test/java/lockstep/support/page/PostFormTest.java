package lockstep.support.page;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.ServletRequest;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import lockstep.support.Form;
import lockstep.support.Refusal;
import org.junit.jupiter.api.Test;

class PostFormTest {
  private final PostForm form =
      new PostForm("/save")
          .hidden("version", 8)
          .text("name", "Last name", "Lovelace", 40)
          .text("city", "City", "London", 40)
          .number("age", "Age", 36)
          .choice("title", "Title", List.of("Dr", "Lady"), "Dr");

  @Test
  void refillsOnlyVisibleFieldsThatWereSubmitted() {
    Form submitted =
        createForm(Map.of("version", "7", "name", "\"><b>", "age", "x", "title", "Lady"));

    String html = form.refill(submitted).html(new Visitor("alice", "/as/alice"));

    assertThat(html)
        .contains(
            "name=\"version\" value=\"8\"",
            "value=\"London\"",
            "value=\"x\"",
            "value=\"Lady\" selected")
        .doesNotContain("Lovelace", "\"><b>", "value=\"Dr\" selected");
  }

  @Test
  void errorNoticeNamesVisibleFieldByItsLabel() {
    assertThat(form.createErrorNotice(Refusal.badField("name", "is empty")).text())
        .isEqualTo("The field \"Last name\" is empty.");
    assertThat(form.createErrorNotice(Refusal.badField("version", "is missing")).text())
        .isEqualTo("The field \"version\" is missing.");
  }

  @Test
  void refillsOnlyEditedFieldsAfterConflict() {
    Form submitted =
        createForm(
            Map.of(
                "version",
                "7",
                "name",
                "Byron",
                "was.name",
                "Byron",
                "city",
                "Bath",
                "was.city",
                "York"));

    String html =
        form.includeOriginals().refillEdits(submitted).html(new Visitor("alice", "/as/alice"));

    assertThat(html)
        .contains(
            "name=\"version\" value=\"8\"",
            "name=\"name\" value=\"Lovelace\"",
            "name=\"city\" value=\"Bath\"",
            "name=\"was.city\" value=\"London\"");
  }

  @Test
  void restoresVersionAndOriginalsAfterValidationError() {
    Form submitted = createForm(Map.of("version", "7", "id", "1", "city", " ", "was.city", "York"));

    String html =
        form.hidden("id", 1)
            .hidden("id", 2)
            .includeOriginals()
            .restore(submitted)
            .html(new Visitor("alice", "/as/alice"));

    assertThat(html)
        .contains(
            "name=\"version\" value=\"7\"",
            "name=\"id\" value=\"2\"",
            "name=\"city\" value=\" \"",
            "name=\"was.city\" value=\"York\"");
  }

  private static Form createForm(Map<String, String> fields) {
    return Form.of(
        (ServletRequest)
            Proxy.newProxyInstance(
                ServletRequest.class.getClassLoader(),
                new Class<?>[] {ServletRequest.class},
                (proxy, method, arguments) ->
                    fields.containsKey(arguments[0])
                        ? new String[] {fields.get(arguments[0])}
                        : null));
  }
}
