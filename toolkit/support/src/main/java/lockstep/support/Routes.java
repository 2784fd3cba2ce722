package lockstep.support;

import jakarta.servlet.Filter;
import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/**
 * The route registry, which maps request paths to servlets and actions.
 *
 * <p>A path is exact, such as {@code /} or {@code /edit}, or is a prefix that ends in {@code /*},
 * in which case {@code request.getPathInfo()} returns the remainder. Servlets and filters are
 * initialized before the first request. Their {@code destroy()} method is never called, so they
 * must not hold open resources.
 */
public interface Routes {

  /**
   * Registers {@code servlet} for all requests to {@code path}.
   *
   * @throws IllegalArgumentException if {@code path} does not start with a slash or already has a
   *     route
   */
  void servlet(String path, Servlet servlet);

  /**
   * Registers {@code action} for GET and HEAD requests to {@code path}.
   *
   * @throws IllegalArgumentException if {@code path} does not start with a slash, or already has a
   *     GET action or a servlet
   */
  void get(String path, Action action);

  /**
   * Registers {@code action} for POST requests to {@code path}.
   *
   * @throws IllegalArgumentException if {@code path} does not start with a slash, or already has a
   *     POST action or a servlet
   */
  void post(String path, Action action);

  /**
   * Registers {@code filter} for all routes. Filters run in registration order, the first one
   * outermost.
   */
  void filter(Filter filter);

  /**
   * A request handler for one HTTP method and path. Filters receive a checked exception other than
   * an IOException wrapped in a ServletException.
   */
  @FunctionalInterface
  interface Action {
    /** Handles {@code request} and writes {@code response}. */
    void handle(HttpServletRequest request, HttpServletResponse response) throws Exception;
  }
}
