package lockstep.support.page;

import java.util.Map;

/** A highlighted status message. Its kind is shown as a label and an icon as well as a colour. */
public record Notice(Kind kind, String text) implements Part {

  /** The category of a notice. */
  public enum Kind {
    SAVED("Saved"),
    CONFLICT("Conflict"),
    LOCKED("Locked"),
    INFO("Note"),
    ERROR("Error");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    /** Returns the label that precedes the notice's text. */
    public String label() {
      return label;
    }
  }

  /** Returns a notice that the user's change was saved. */
  public static Notice saved(String text) {
    return new Notice(Kind.SAVED, text);
  }

  /** Returns a notice that the change conflicts with another user's change. */
  public static Notice conflict(String text) {
    return new Notice(Kind.CONFLICT, text);
  }

  /** Returns a notice that another user holds a lock. */
  public static Notice locked(String text) {
    return new Notice(Kind.LOCKED, text);
  }

  /** Returns an informational notice. */
  public static Notice info(String text) {
    return new Notice(Kind.INFO, text);
  }

  /** Returns a notice that the request failed. */
  public static Notice error(String text) {
    return new Notice(Kind.ERROR, text);
  }

  @Override
  public String html(Visitor visitor) {
    return Templates.SHARED.renderTemplate("notice.jte", Map.of("notice", this), visitor);
  }
}
