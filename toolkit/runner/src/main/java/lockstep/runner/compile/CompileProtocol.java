package lockstep.runner.compile;

/** The message kinds and field names of the requests to a {@link CompileWorker} and its replies. */
final class CompileProtocol {
  /**
   * Request: compiles {@link #SOURCE_TEXTS} against {@link #CLASS_FILES} and {@link #LIBRARIES}.
   * The reply has {@link #ERRORS}, or one group of class files per source path.
   */
  static final String COMPILE = "compile";

  /**
   * Request: generates Java in {@link #PACKAGE_NAME} from the templates in {@link #SOURCE_TEXTS}.
   * The reply has {@link #ERRORS} or {@link #GENERATED_SOURCES}.
   */
  static final String TEMPLATES = "templates";

  /** Request: compiles a sample repeatedly until another request arrives. No reply. */
  static final String WARM_UP = "warm up";

  /** Sent before a reply, when javac starts to process the source {@link #PATH} or all sources. */
  static final String PROGRESS = "progress";

  /** Reply: javac ran out of {@link #RESOURCE}, so the worker must be replaced. */
  static final String EXHAUSTED = "exhausted";

  static final String PATH = "path";
  static final String RESOURCE = "resource";
  static final String SOURCE_TEXTS = "sourceTexts";
  static final String CLASS_FILES = "classFiles";
  static final String LIBRARIES = "libraries";
  static final String PACKAGE_NAME = "packageName";
  static final String GENERATED_SOURCES = "generatedSources";
  static final String ERRORS = "errors";

  private CompileProtocol() {}
}
