package lockstep.support.host;

import jakarta.servlet.Filter;
import jakarta.servlet.Servlet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lockstep.support.Routes;
import org.jspecify.annotations.Nullable;

/** The routes and filters of one deployment. */
final class RouteTable implements Routes {
  private final Map<String, Servlet> servlets = new LinkedHashMap<>();
  private final List<Filter> filters = new ArrayList<>();

  record RouteMatch(Servlet servlet, String servletPath, @Nullable String pathInfo) {}

  @Override
  public void servlet(String path, Servlet servlet) {
    if (!path.startsWith("/")) {
      throw new IllegalArgumentException("path must start with a slash, but was: " + path);
    }
    if (servlets.putIfAbsent(path, servlet) != null) {
      throw new IllegalArgumentException("Duplicate route: " + path);
    }
  }

  @Override
  public void get(String path, Action action) {
    getOrCreateActionServlet(path).addAction("GET", action);
  }

  @Override
  public void post(String path, Action action) {
    getOrCreateActionServlet(path).addAction("POST", action);
  }

  @Override
  public void filter(Filter filter) {
    filters.add(filter);
  }

  List<Filter> getFilters() {
    return filters;
  }

  Collection<Servlet> getServlets() {
    return servlets.values();
  }

  /**
   * Returns the exact route for {@code path}, or else the wildcard route with the longest matching
   * prefix.
   */
  Optional<RouteMatch> findRoute(String path) {
    Servlet exact = servlets.get(path);
    if (exact != null) {
      return Optional.of(new RouteMatch(exact, path, null));
    }
    for (int end = path.length(); end >= 0; end = path.lastIndexOf('/', end - 1)) {
      String prefix = path.substring(0, end);
      Servlet servlet = servlets.get(prefix + "/*");
      if (servlet != null) {
        String pathInfo = path.substring(end);
        return Optional.of(new RouteMatch(servlet, prefix, pathInfo.isEmpty() ? null : pathInfo));
      }
    }
    return Optional.empty();
  }

  private ActionServlet getOrCreateActionServlet(String path) {
    if (servlets.get(path) instanceof ActionServlet existing) {
      return existing;
    }
    ActionServlet actions = new ActionServlet(path);
    servlet(path, actions);
    return actions;
  }
}
