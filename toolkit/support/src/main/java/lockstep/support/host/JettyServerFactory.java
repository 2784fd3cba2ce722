package lockstep.support.host;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;

/**
 * The Jetty configuration shared by {@link WebHost} and {@link SameThreadHost}, so that an
 * application behaves identically on both.
 */
final class JettyServerFactory {
  private static final int RESPONSE_BUFFER_BYTES = 64 * 1024;

  private JettyServerFactory() {}

  static Server createServer(
      Supplier<@Nullable ApplicationDeployment> deploymentSupplier,
      List<Handler> additionalHandlers) {
    ClassLoader toolkitLoader = JettyServerFactory.class.getClassLoader();
    ServletContextHandler application = new ServletContextHandler("/as");
    application.setClassLoader(toolkitLoader);
    application.setDefaultRequestCharacterEncoding("UTF-8");
    application.setDefaultResponseCharacterEncoding("UTF-8");
    application.addServlet(new ApplicationServlet(deploymentSupplier), "/*");
    application.setErrorHandler(new ErrorPageHandler());

    Handler.Sequence handlers =
        new Handler.Sequence(application, ClasspathResourceHandler.createForPageLayout());
    additionalHandlers.forEach(handlers::addHandler);
    Server server =
        new Server(
            new ThreadPerTaskPool(),
            new ScheduledExecutorScheduler("lockstep-web-timer", true, toolkitLoader),
            null);
    server.setHandler(new SameOriginHandler(handlers));
    server.setErrorHandler(new ErrorPageHandler());
    return server;
  }

  static HttpConnectionFactory createHttpConnectionFactory() {
    HttpConfiguration configuration = new HttpConfiguration();
    configuration.setSendServerVersion(false);
    // Keep the response buffered until the outermost filter returns, even after one large write.
    configuration.setOutputBufferSize(RESPONSE_BUFFER_BYTES);
    configuration.setOutputAggregationSize(RESPONSE_BUFFER_BYTES);
    return new HttpConnectionFactory(configuration);
  }
}
