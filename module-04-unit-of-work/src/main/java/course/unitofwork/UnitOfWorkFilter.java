package course.unitofwork;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Supplier;

/**
 * Wraps every request in a unit of work, so that no Transaction Script commits or handles a
 * conflict.
 */
public final class UnitOfWorkFilter extends HttpFilter {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<UnitOfWork> CURRENT = new ThreadLocal<>();

  private final transient Supplier<UnitOfWork> newUnit;

  /** Creates a filter. Each call to {@code newUnit} returns a new, empty unit. */
  public UnitOfWorkFilter(Supplier<UnitOfWork> newUnit) {
    this.newUnit = newUnit;
  }

  /**
   * Returns the unit of the request that the current thread is serving.
   *
   * @throws IllegalStateException if the thread is not serving a request
   */
  public static UnitOfWork current() {
    UnitOfWork unit = CURRENT.get();
    if (unit == null) {
      throw new IllegalStateException("This thread is not serving a request");
    }
    return unit;
  }

  /**
   * Runs the rest of the chain once, and commits its unit.
   *
   * <p><b>Step 1.</b> The response matches what is stored. The chain writes the response before the
   * commit, but nothing is sent until this method ends.
   *
   * <ul>
   *   <li>If the chain throws, or sets a status of 400 or more, nothing is committed.
   *   <li>After a {@link LostUpdateException}, the response is the {@link ConflictPage}, without
   *       any header of the response that it replaces. The exception comes from the commit, or from
   *       the chain as the cause of a {@link ServletException}. One that is anywhere else among the
   *       causes of a {@code ServletException} or an {@code SQLException} may count too.
   *   <li>Any other failure is propagated, directly or as a cause, and the servlet container
   *       responds. Only for an {@code SQLException} or a {@link ServletException} may the method
   *       call {@code sendError(500)} instead.
   * </ul>
   *
   * <p><b>Step 2.</b> Each thread serves many requests, and many threads run concurrently. Each
   * request has a new unit, and however the request ends, its thread has no unit afterwards.
   */
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    // TODO 4.7
    if (CURRENT.get() == null) {
      CURRENT.set(newUnit.get());
    }
    chain.doFilter(request, response);
    try {
      current().commit();
    } catch (SQLException | LostUpdateException e) {
      System.err.println("Could not commit: " + e.getMessage());
    }
  }
}
