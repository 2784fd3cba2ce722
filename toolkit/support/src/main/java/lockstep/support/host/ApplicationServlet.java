package lockstep.support.host;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import lockstep.support.Refusal;
import org.eclipse.jetty.http.HttpException;
import org.jspecify.annotations.Nullable;

/** The only servlet registered with Jetty. It delegates each request to the current deployment. */
final class ApplicationServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final transient Supplier<@Nullable ApplicationDeployment> deploymentSupplier;

  ApplicationServlet(Supplier<@Nullable ApplicationDeployment> deploymentSupplier) {
    this.deploymentSupplier = deploymentSupplier;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    ApplicationDeployment deployment = deploymentSupplier.get();
    if (deployment == null) {
      response.sendError(HttpServletResponse.SC_SERVICE_UNAVAILABLE, "No application is running.");
      return;
    }
    try {
      deployment.handleRequest(parseUserPath(request), request, response);
    } catch (Throwable thrown) {
      sendErrorResponse(UncaughtExceptionReport.of(thrown), response);
    }
  }

  private static UserPath parseUserPath(HttpServletRequest request) {
    return UserPath.parse(request.getContextPath() + Objects.toString(request.getPathInfo(), ""))
        .orElseThrow(
            () ->
                Refusal.notFound(
                    "The path must start with /as/<user>/, where <user> has up to 30 letters (a to z) and digits."));
  }

  private static void sendErrorResponse(
      UncaughtExceptionReport report, HttpServletResponse response) throws IOException {
    if (response.isCommitted()) {
      // The response is committed, so no error page can be sent. Throwing makes Jetty abort the
      // response, so the client cannot mistake it for a complete one.
      throw new IOException(report.formatMessage(), report.exception());
    }
    response.reset();
    switch (report.exception()) {
      case Refusal httpError -> response.sendError(httpError.status(), httpError.getMessage());
      case HttpException httpError ->
          response.sendError(httpError.getCode(), httpError.getReason());
      default ->
          response.sendError(HttpServletResponse.SC_INTERNAL_SERVER_ERROR, report.formatMessage());
    }
  }
}
