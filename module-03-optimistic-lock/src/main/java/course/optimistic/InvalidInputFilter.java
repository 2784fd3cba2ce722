package course.optimistic;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.PostForm;

/**
 * Responds to an invalid value in the form of a person with the same form, filled in. It runs
 * outside the transaction, which is rolled back first.
 */
final class InvalidInputFilter extends HttpFilter {
  private static final long serialVersionUID = 1;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    try {
      chain.doFilter(request, response);
    } catch (Refusal error) {
      String path = request.getServletPath();
      boolean isInput =
          Arrays.stream(Field.values())
              .anyMatch(field -> error.getFieldName().equals(Optional.of(field.key())));
      if (!isInput || !List.of("/add", "/edit").contains(path)) {
        throw error;
      }
      PostForm form = createForm(path, Form.of(request));
      response.reset();
      Pages.titled("Not saved")
          .status(error.status())
          .add(form.createErrorNotice(error))
          .add(form)
          .send(request, response);
    }
  }

  // Nothing is read from the database: the user has seen no newer state, so the hidden fields stay
  // as they were.
  private static PostForm createForm(String path, Form submitted) {
    PostForm form = new PostForm(path);
    for (String name : List.of("id", "version")) {
      submitted.findRawValue(name).ifPresent(value -> form.hidden(name, value));
    }
    PersonForm.addInputs(form, Details.BLANK);
    return form.includeOriginals()
        .restore(submitted)
        .button(path.equals("/add") ? "Add" : "Save")
        .link("Cancel", "/");
  }
}
