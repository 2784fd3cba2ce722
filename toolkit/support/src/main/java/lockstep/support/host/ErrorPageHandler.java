package lockstep.support.host;

import java.util.Objects;
import lockstep.support.page.Notice;
import lockstep.support.page.Page;
import lockstep.support.page.Visitor;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Renders errors from Jetty, the host and servlets in the shared page layout. */
final class ErrorPageHandler implements Request.Handler {

  @Override
  public boolean handle(Request request, Response response, Callback callback) {
    int status = response.getStatus();
    String reason = HttpStatus.getMessage(status);
    String message = Objects.toString(request.getAttribute(ErrorHandler.ERROR_MESSAGE), reason);
    Visitor visitor =
        UserPath.parse(Objects.toString(request.getHttpURI().getPath(), ""))
            .map(path -> new Visitor(path.user(), path.getContextPath()))
            .orElse(new Visitor("", ""));
    Page page =
        new Page(status + " " + reason).link("Start page", "/").add(createNotice(status, message));
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/html;charset=UTF-8");
    Content.Sink.write(response, true, page.html(visitor), callback);
    return true;
  }

  private static Notice createNotice(int status, String message) {
    return switch (status) {
      case HttpStatus.CONFLICT_409, HttpStatus.PRECONDITION_FAILED_412 -> Notice.conflict(message);
      case HttpStatus.LOCKED_423 -> Notice.locked(message);
      default -> Notice.error(message);
    };
  }
}
