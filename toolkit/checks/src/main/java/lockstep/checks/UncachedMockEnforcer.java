package lockstep.checks;

import org.jspecify.annotations.Nullable;
import org.mockito.mock.MockCreationSettings;
import org.mockito.plugins.DoNotMockEnforcerWithType;

/**
 * Lets checks mock any type. Mockito's default enforcer has a static cache that keeps every mocked
 * class, and so its module, in memory. This class is registered in {@code mockito-extensions}.
 */
public final class UncachedMockEnforcer implements DoNotMockEnforcerWithType {
  @Override
  public @Nullable String checkTypeForDoNotMockViolation(MockCreationSettings<?> settings) {
    return null;
  }
}
