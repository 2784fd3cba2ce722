package lockstep.support.host;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import lockstep.support.Routes.Action;

/** Dispatches requests for one path to its GET or POST action. */
final class ActionServlet extends HttpServlet {
  private static final long serialVersionUID = 1L;

  private final String path;
  private final transient Map<String, Action> actions = new TreeMap<>();

  ActionServlet(String path) {
    this.path = path;
  }

  void addAction(String method, Action action) {
    if (actions.putIfAbsent(method, action) != null) {
      throw new IllegalArgumentException("Duplicate route: " + method + " " + path);
    }
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    Action action = actions.get(request.getMethod().equals("HEAD") ? "GET" : request.getMethod());
    if (action == null) {
      String allowedMethods = String.join(", ", actions.keySet());
      response.setHeader("Allow", allowedMethods);
      response.sendError(
          HttpServletResponse.SC_METHOD_NOT_ALLOWED,
          "Method "
              + request.getMethod()
              + " is not allowed for "
              + path
              + ". Allowed: "
              + allowedMethods
              + ".");
      return;
    }
    try {
      action.handle(request, response);
    } catch (RuntimeException | ServletException | IOException e) {
      throw e;
    } catch (Exception e) {
      throw new ServletException(e);
    }
  }
}
