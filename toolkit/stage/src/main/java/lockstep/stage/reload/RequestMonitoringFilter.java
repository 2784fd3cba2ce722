package lockstep.stage.reload;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.util.function.Consumer;
import lockstep.stage.data.SqlRecorder;
import lockstep.stage.limits.ExecutionLimiter;
import lockstep.support.Refusal;
import lockstep.support.host.UncaughtExceptionReport;
import lockstep.support.page.Redirect;

/**
 * The application's outermost filter on the lecture server. It logs each request and applies the
 * execution limits.
 */
final class RequestMonitoringFilter implements Filter {
  private final SqlRecorder recorder;
  private final Duration cpuLimit;
  private final Consumer<String> requestListener;

  RequestMonitoringFilter(
      SqlRecorder recorder, Duration cpuLimit, Consumer<String> requestListener) {
    this.cpuLimit = cpuLimit;
    this.recorder = recorder;
    this.requestListener = requestListener;
  }

  @Override
  public void doFilter(
      ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
      throws IOException, ServletException {
    HttpServletRequest request = (HttpServletRequest) servletRequest;
    String user = request.getRemoteUser();
    // A change triggers a panel refresh, so the refresh must not publish another change.
    if (user.equals(ReloadableApplication.LECTURER_USER) && request.getMethod().equals("GET")) {
      runWithLimits(servletRequest, servletResponse, chain);
      return;
    }
    SqlRecorder.RequestRecording recording =
        recorder.startRecording(user, formatRequestLine(request));
    try {
      runWithLimits(servletRequest, servletResponse, chain);
      recording.finishRecording(((HttpServletResponse) servletResponse).getStatus());
    } catch (Throwable thrown) {
      recording.finishRecording(
          UncaughtExceptionReport.of(thrown).exception() instanceof Refusal httpError
              ? httpError.status()
              : 500);
      throw thrown;
    } finally {
      requestListener.accept(user);
    }
  }

  private void runWithLimits(
      ServletRequest servletRequest, ServletResponse servletResponse, FilterChain chain)
      throws IOException, ServletException {
    try (ExecutionLimiter limiter = ExecutionLimiter.limitCurrentThread(cpuLimit)) {
      recorder.registerRequestThread();
      try {
        chain.doFilter(servletRequest, servletResponse);
      } finally {
        recorder.unregisterRequestThread(limiter.isLimitExceeded());
      }
    }
  }

  private static String formatRequestLine(HttpServletRequest request) {
    String path = request.getRequestURI().substring(request.getContextPath().length());
    String query = request.getQueryString();
    return request.getMethod()
        + " "
        + Redirect.withoutNotice(query == null ? path : path + "?" + query);
  }
}
