package course.jpa;

/** The external service that sends alarms to the person on call. It has no transactions. */
@FunctionalInterface
public interface Pager {
  /**
   * Sends all later alarms to the person with the id {@code personId}.
   *
   * @throws PagerException if the service rejects the request, and so changes nothing
   */
  void redirectTo(long personId) throws PagerException;
}
