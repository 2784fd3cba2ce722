package lockstep.support;

import java.util.Optional;
import lockstep.support.page.FormError;
import org.jspecify.annotations.Nullable;

/**
 * An HTTP client error exception. It ends the request with a 4xx status and an error page that
 * shows the message.
 */
public class Refusal extends RuntimeException implements FormError {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final @Nullable String fieldName;

  /**
   * Creates an HTTP error.
   *
   * @param status the HTTP status, such as 428 for a missing precondition
   * @param message the text of the error page
   */
  public Refusal(int status, String message) {
    this(status, message, null);
  }

  /**
   * Creates an exception for a subclass that does not depend on HTTP. If the application does not
   * catch it, the response has status 409.
   */
  protected Refusal(String message) {
    this(409, message);
  }

  private Refusal(int status, String message, @Nullable String fieldName) {
    super(message);
    this.status = status;
    this.fieldName = fieldName;
  }

  /**
   * Returns a 400 error for one invalid field.
   *
   * @param name the field's name, such as {@code "id"}
   * @param problem the rest of the sentence, such as {@code "is missing"}
   */
  public static Refusal badField(String name, String problem) {
    return new Refusal(400, "The field \"" + name + "\" " + problem + ".", name);
  }

  /** Returns a 404 error with {@code message}. */
  public static Refusal notFound(String message) {
    return new Refusal(404, message);
  }

  /** Returns the HTTP status of the response. */
  public int status() {
    return status;
  }

  /**
   * Returns the name of the invalid field, or empty if {@link #badField} did not create this error.
   */
  @Override
  public Optional<String> getFieldName() {
    return Optional.ofNullable(fieldName);
  }
}
