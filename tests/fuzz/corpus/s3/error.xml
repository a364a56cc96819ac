 
<Error><Code>SlowDown</Code><Message>Wait.</Message><Region>r</Region></Error>