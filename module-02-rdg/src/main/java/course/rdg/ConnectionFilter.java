package course.rdg;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Opens the {@link ConnectionRegistry} before each request and closes it afterwards. */
record ConnectionFilter(DataSource dataSource) implements Filter {

  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    try {
      ConnectionRegistry.open(dataSource);
      // In a finally block, a failure of close() would replace the request's own exception.
      Registration registration = ConnectionRegistry::close;
      try (registration) {
        chain.doFilter(request, response);
      }
    } catch (SQLException e) {
      throw new ServletException(e);
    }
  }

  private interface Registration extends AutoCloseable {
    @Override
    void close() throws SQLException;
  }
}
