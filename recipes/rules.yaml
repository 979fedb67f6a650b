engine: rules
