package course.unitofwork;

/** A person or an address in memory. It contains no SQL, and its setters do not change its row. */
public abstract sealed class DomainObject permits Person, Address {
  static final long FIRST_VERSION = 1;

  private final long id;
  private long version;

  DomainObject(long id, long version) {
    this.id = id;
    this.version = version;
  }

  /** Returns the name of the table that stores this object. */
  public abstract String table();

  /**
   * Returns the id, which is unique only within one table: a person and an address can share an id.
   */
  public long getId() {
    return id;
  }

  /** Returns the row version that this object is based on. */
  public long getVersion() {
    return version;
  }

  public void setVersion(long version) {
    this.version = version;
  }

  @Override
  public String toString() {
    return table() + " " + id;
  }
}
