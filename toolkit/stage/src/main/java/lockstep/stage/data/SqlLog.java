package lockstep.stage.data;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A bounded log of requests and SQL statements. The oldest entry is evicted when it is full. */
public final class SqlLog {
  static final int MAX_ENTRIES = 200;
  static final int MAX_TEXT_LENGTH = 600;

  /** The type of a log entry. */
  public enum EntryKind {
    REQUEST,
    STATEMENT,
    COMMIT,
    ROLLBACK,
    FAILURE
  }

  /**
   * One log entry. Its outcome is set when the request ends, after the application has read any
   * result rows.
   */
  public static final class LogEntry {
    private final String user;
    private final String text;
    private final boolean afterRedirect;
    private volatile EntryKind kind;
    private volatile String outcome = "";

    private LogEntry(String user, EntryKind kind, String text, boolean afterRedirect) {
      this.afterRedirect = afterRedirect;
      this.user = user;
      this.kind = kind;
      this.text = truncateText(text);
    }

    public String getUser() {
      return user;
    }

    public EntryKind getKind() {
      return kind;
    }

    public String getText() {
      return text;
    }

    public String getOutcome() {
      return outcome;
    }

    /** Returns whether this entry belongs to a request that followed a redirect. */
    public boolean isAfterRedirect() {
      return afterRedirect;
    }

    void setOutcome(String description) {
      outcome = truncateText(description);
    }

    void setFailed() {
      kind = EntryKind.FAILURE;
    }
  }

  private final Deque<LogEntry> entries = new ArrayDeque<>();

  /** Returns a copy of the entries, oldest first. */
  public synchronized List<LogEntry> getEntries() {
    return List.copyOf(entries);
  }

  public synchronized void clear() {
    entries.clear();
  }

  synchronized LogEntry addEntry(String user, EntryKind kind, String text) {
    if (entries.size() == MAX_ENTRIES) {
      entries.removeFirst();
    }
    LogEntry entry = new LogEntry(user, kind, text, isAfterRedirect(user, kind));
    entries.addLast(entry);
    return entry;
  }

  private boolean isAfterRedirect(String user, EntryKind kind) {
    return entries.reversed().stream()
        .filter(entry -> entry.kind == EntryKind.REQUEST && entry.user.equals(user))
        .findFirst()
        .map(
            last ->
                kind == EntryKind.REQUEST ? last.outcome.matches("30[123]") : last.afterRedirect)
        .orElse(false);
  }

  static String truncateText(String text) {
    return text.length() > MAX_TEXT_LENGTH ? text.substring(0, MAX_TEXT_LENGTH) + "…" : text;
  }
}
