package course.optimistic;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import lockstep.support.Form;
import lockstep.support.Refusal;
import lockstep.support.page.Notice;
import lockstep.support.page.Redirect;
import org.apache.commons.dbutils.QueryRunner;

/**
 * Reports success when a browser sends an edit form twice. The second request is rejected like any
 * stale form, but its conflict is with the first, which stored exactly what the user submitted.
 */
final class RepeatedSaveFilter extends HttpFilter {
  private static final long serialVersionUID = 1;

  /**
   * Returns whether the row's next state after {@code version} is current, has {@code details}, and
   * was saved by the user of this request.
   */
  static boolean isAlreadyStored(long id, long version, Details details) throws SQLException {
    return new QueryRunner()
        .query(
            Transaction.connection(),
            "SELECT version, changed_by, first_name, last_name, phone FROM person WHERE id = ?",
            row ->
                row.next()
                    && row.getLong("version") == version + 1
                    && row.getString("changed_by").equals(Transaction.stamp().user())
                    && details.equals(
                        new Details(
                            row.getString("first_name"),
                            row.getString("last_name"),
                            row.getString("phone"))),
            id);
  }

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    chain.doFilter(request, response);
    if (response.getStatus() != HttpServletResponse.SC_CONFLICT
        || !request.getServletPath().equals("/edit")) {
      return;
    }
    Form form = Form.of(request);
    try {
      Details details = PersonForm.submitted(form);
      if (isAlreadyStored(form.number("id"), form.number("version"), details)) {
        response.reset();
        Redirect.to("/").with(Notice.saved(details.toString())).send(request, response);
      }
    } catch (Refusal ignored) {
      // An incomplete form has stored nothing, so the servlet's response stands.
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }
}
