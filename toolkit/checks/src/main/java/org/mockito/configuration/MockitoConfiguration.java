package org.mockito.configuration;

/** Mockito finds its configuration by this class name. */
public final class MockitoConfiguration extends DefaultMockitoConfiguration {
  /** The cache of instantiators would keep every mocked class, and so its module, in memory. */
  @Override
  public boolean enableClassCache() {
    return false;
  }
}
