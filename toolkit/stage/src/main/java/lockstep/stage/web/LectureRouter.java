package lockstep.stage.web;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lockstep.support.Refusal;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Dispatches the lecture page's requests to handlers that return HTML. */
public final class LectureRouter extends Handler.Abstract {
  /** Renders the response to a GET request. */
  @FunctionalInterface
  interface GetHandler {
    String renderHtml(QueryParameters query) throws Exception;
  }

  /**
   * Handles a POST request. The response is empty; the event stream notifies the page of the
   * change.
   */
  @FunctionalInterface
  interface PostHandler {
    void handlePost(QueryParameters query) throws Exception;
  }

  private final Map<String, GetHandler> routes = new ConcurrentHashMap<>();

  void addGetRoute(String path, GetHandler handler) {
    routes.put("GET " + path, handler);
  }

  void addPostRoute(String path, PostHandler handler) {
    routes.put(
        "POST " + path,
        query -> {
          handler.handlePost(query);
          return "";
        });
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    GetHandler handler = routes.get(request.getMethod() + " " + Request.getPathInContext(request));
    if (handler == null) {
      return false;
    }
    try {
      String html = handler.renderHtml(new QueryParameters(Request.getParameters(request)));
      response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/html;charset=UTF-8");
      Content.Sink.write(response, true, html, callback);
    } catch (Refusal httpError) {
      Response.writeError(request, response, callback, httpError.status(), httpError.getMessage());
    }
    return true;
  }
}
