package course.unitofwork;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Supplier;

/** Wraps every request in a unit of work, so that no script commits or handles a conflict. */
public final class UnitOfWorkFilter extends HttpFilter {
  private static final long serialVersionUID = 1;
  private static final ThreadLocal<UnitOfWork> CURRENT = new ThreadLocal<>();

  private final transient Supplier<UnitOfWork> newUnit;

  /** A filter that gets a new, empty unit each time that it asks the supplier. */
  public UnitOfWorkFilter(Supplier<UnitOfWork> newUnit) {
    this.newUnit = newUnit;
  }

  /**
   * The unit of the request that this thread is serving.
   *
   * @throws IllegalStateException if it is serving none
   */
  public static UnitOfWork current() {
    UnitOfWork unit = CURRENT.get();
    if (unit == null) {
      throw new IllegalStateException("This thread is not serving a request");
    }
    return unit;
  }

  /**
   * Runs the rest of the chain, once, and commits its unit.
   *
   * <p><b>Step 1.</b> The answer tells the truth. The chain writes it before the commit, but
   * nothing is sent until this method ends.
   *
   * <ul>
   *   <li>If the chain throws, or answers with a status of 400 or more, nothing is committed.
   *   <li>A {@link LostUpdateException} is answered by the {@link ConflictPage}, without any header
   *       of the answer that it replaces. It comes from the commit, or from the chain as the cause
   *       of a {@link ServletException}.
   *   <li>Any other failure is passed on, and the container answers. A {@link ServletException} can
   *       carry a checked one.
   * </ul>
   *
   * <p><b>Step 2.</b> Threads serve many requests, and many threads serve at once. Each request has
   * a new unit, and however it ends, its thread has none afterwards.
   */
  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException {
    CURRENT.set(newUnit.get());
    try {
      serve(request, response, chain);
      if (response.getStatus() < HttpServletResponse.SC_BAD_REQUEST) {
        current().commit();
      }
    } catch (LostUpdateException conflict) {
      response.reset();
      ConflictPage.send(conflict, request, response);
    } catch (SQLException failure) {
      throw new ServletException(failure);
    } finally {
      CURRENT.remove();
    }
  }

  private static void serve(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException, ServletException, LostUpdateException {
    try {
      chain.doFilter(request, response);
    } catch (ServletException failure) {
      if (failure.getCause() instanceof LostUpdateException conflict) {
        throw conflict;
      }
      throw failure;
    }
  }
}
