package course.unitofwork;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Optional;
import lockstep.support.page.Link;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;

/** The page that reports a conflict with another user's change. */
final class ConflictPage {
  private ConflictPage() {}

  /**
   * Responds with status 409. Replaces the status and body of {@code response}, but not its
   * headers.
   */
  static void send(
      LostUpdateException conflict, HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String reason = conflict.getMessage() + " None of your change is stored.";
    Optional<RejectedForm> form = RejectedForm.findIn(request);
    try {
      (form.isPresent() ? form.get().addTo(createPage(reason)) : because(reason))
          .send(request, response);
    } catch (SQLException e) {
      throw new IOException("Cannot read the stored values for the conflict page.", e);
    }
  }

  /** Creates a page with status 409 that shows {@code reason}. */
  static Page because(String reason) {
    return createPage(reason).add(new Link("Back to the directory", "/"));
  }

  private static Page createPage(String reason) {
    return new Page("Not saved")
        .status(HttpServletResponse.SC_CONFLICT)
        .add(Notice.conflict(reason));
  }
}
