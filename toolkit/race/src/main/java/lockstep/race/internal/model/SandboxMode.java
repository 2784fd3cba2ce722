package lockstep.race.internal.model;

/**
 * Whether the code under test is untrusted. It then gets neither the right to change a schema nor
 * the driver's own objects.
 */
public final class SandboxMode {
  // A resource and not an option, so that no way of running a check can forget to set it.
  private static final boolean IS_ENABLED =
      SandboxMode.class.getResource("/META-INF/lockstep/sandbox") != null;

  private SandboxMode() {}

  public static boolean isEnabled() {
    return IS_ENABLED;
  }
}
