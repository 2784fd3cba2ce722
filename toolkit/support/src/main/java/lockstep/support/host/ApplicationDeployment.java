package lockstep.support.host;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.FilterConfig;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletConfig;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.Collections;
import java.util.Enumeration;
import javax.sql.DataSource;
import lockstep.support.Refusal;
import lockstep.support.WebApplication;
import org.jspecify.annotations.Nullable;

/**
 * The servlets and filters of an installed application. They are not registered with Jetty, so
 * replacing a deployment needs no restart and leaks no classes.
 */
public final class ApplicationDeployment {
  private final RouteTable routes = new RouteTable();
  private final @Nullable ClassLoader contextLoader =
      Thread.currentThread().getContextClassLoader();
  private boolean initialized;

  private ApplicationDeployment() {}

  /**
   * Calls {@link WebApplication#install} and propagates any exception that it throws. Requests will
   * run with the context class loader of the calling thread.
   */
  public static ApplicationDeployment of(
      WebApplication application, DataSource dataSource, Clock clock) {
    ApplicationDeployment deployment = new ApplicationDeployment();
    application.install(deployment.routes, dataSource, clock);
    return deployment;
  }

  void handleRequest(UserPath path, HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    try (ContextLoaderScope scope = new ContextLoaderScope(contextLoader)) {
      dispatchRequest(path, request, response);
    }
  }

  private void dispatchRequest(
      UserPath path, HttpServletRequest request, HttpServletResponse response)
      throws ServletException, IOException {
    initializeOnce(request.getServletContext());
    RouteTable.RouteMatch match =
        routes
            .findRoute(path.applicationPath())
            .orElseThrow(
                () -> Refusal.notFound("There is no page at " + path.applicationPath() + "."));
    FilterChain chain = match.servlet()::service;
    for (Filter filter : routes.getFilters().reversed()) {
      FilterChain remainingChain = chain;
      chain =
          (chainRequest, chainResponse) ->
              filter.doFilter(chainRequest, chainResponse, remainingChain);
    }
    chain.doFilter(
        new UserRequest(request, path, match, RequestParameterParser.parseParameters(request)),
        response);
  }

  private synchronized void initializeOnce(ServletContext context) throws ServletException {
    if (initialized) {
      return;
    }
    for (Filter filter : routes.getFilters()) {
      filter.init(new EmptyConfig(filter.getClass().getName(), context));
    }
    for (Servlet servlet : routes.getServlets()) {
      servlet.init(new EmptyConfig(servlet.getClass().getName(), context));
    }
    initialized = true;
  }

  private record EmptyConfig(String name, ServletContext context)
      implements ServletConfig, FilterConfig {
    @Override
    public String getServletName() {
      return name;
    }

    @Override
    public String getFilterName() {
      return name;
    }

    @Override
    public ServletContext getServletContext() {
      return context;
    }

    @Override
    public @Nullable String getInitParameter(String parameter) {
      return null;
    }

    @Override
    public Enumeration<String> getInitParameterNames() {
      return Collections.emptyEnumeration();
    }
  }
}
